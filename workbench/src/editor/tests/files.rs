use std::ops::ControlFlow;

use super::Command::*;
use super::*;
use crate::editor::files::Saved;
use crate::export::Format;

const RLE: Format = Format::Text(Text::Rle);

fn with_file(name: &str, text: &str) -> Workbench {
    let mut bench = open("");
    let (options, output) = bench.opening();
    let opened = start::from_text(text, &options, output);
    bench.open(opened.map(|opened| start::Opened { path: Some(name.into()), ..opened }));
    bench.render(VIEW);
    bench
}

fn save(bench: &mut Workbench, format: Format, name: &str) -> Vec<u8> {
    let (mut export, ticket) = bench.begin_save(format);
    let mut bytes = Vec::new();
    export.write(&mut bytes, &mut |_| ControlFlow::Continue(())).unwrap();
    bench.end_save(&ticket, Ok(Saved::As(name.into())));
    bytes
}

#[test]
fn unsaved_means_that_the_cells_differ_from_the_files() {
    let mut bench = open("blinker");
    click(&mut bench, (9, 9));
    act(&mut bench, &[Undo]);
    save(&mut bench, RLE, "folder/a.rle");
    assert_eq!(bench.title(), "a.rle - Generation 0");
    assert_eq!(
        (act(&mut bench, &[Redo, Quit]), bench.title().as_str()),
        (None, "a.rle (changed) - Generation 0")
    );
    assert_eq!(act(&mut bench, &[Undo, Step, Step, Quit]), Some(Request::Quit));
}

#[test]
fn quitting_does_not_ask_about_cells_that_are_being_saved() {
    let mut bench = open("blinker");
    click(&mut bench, (9, 9));
    let _under_way = bench.begin_save(RLE);
    assert_eq!(act(&mut bench, &[Quit]), Some(Request::Quit));
    click(&mut bench, (12, 12));
    assert_eq!(act(&mut bench, &[Quit]), None);
}

#[test]
fn ctrl_s_writes_over_a_file_only_if_nothing_in_it_would_be_lost() {
    let plain = "#C Mine\nx = 3, y = 1\n3o!";
    assert_eq!(
        act(&mut with_file("a.rle", plain), &[Save]),
        Some(Request::SaveTo("a.rle".into(), RLE))
    );
    assert_eq!(act(&mut with_file("a.rle", plain), &[Random, Save]), Some(Request::SaveAs(RLE)));
    for (name, text) in [
        ("a.txt", plain),
        ("a.cells", plain),
        ("a.rle", "x = 3, y = 1, rule = LifeHistory\nABA!"),
        ("a.rle", "x = 3, y = 1\n3o!\nx = 1, y = 2\no$o!"),
        ("a.rle", "Look:\n[code]x = 3, y = 1\n3o![/code]"),
    ] {
        assert_eq!(act(&mut with_file(name, text), &[Save]), Some(Request::SaveAs(RLE)), "{text}");
    }
}

#[test]
fn a_csv_holds_what_the_graph_shows() {
    let mut bench = open("r-pentomino");
    act(&mut bench, &[Step; 3]);
    assert_eq!(
        save(&mut bench, Format::Csv, "a.csv"),
        b"generation,population\n0,5\n1,6\n2,7\n3,9\n"
    );
}

#[test]
fn a_picture_shows_the_selection_or_the_view_however_large() {
    let width = |png: Vec<u8>| u32::from_be_bytes(png[16..20].try_into().unwrap());
    let mut bench = open("gosper-gun");
    act(&mut bench, &[SelectAll]);
    assert_eq!(width(save(&mut bench, Format::Png, "a.png")), 36 * (640 / 36));
    bench.go_to(1 << 40);
    act(&mut bench, &[Cancel, Fit]);
    assert!((700..=2048).contains(&width(save(&mut bench, Format::Png, "a.png"))));
}

#[test]
fn a_gif_is_offered_one_period() {
    let mut bench = open("pulsar");
    act(&mut bench, &[ExportGif]);
    assert_eq!(bench.dialog, Some(Dialog::GifLength { period: Some(3) }));
    bench.set_gif_frames(3);
    assert_eq!(act(&mut bench, &[Click]), Some(Request::SaveAs(Format::Gif)));
    let gif = save(&mut bench, Format::Gif, "a.gif");
    assert_eq!(gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().count(), 3);
}

#[test]
fn advice_in_the_window_names_no_flag() {
    let mut bench = open("gosper-gun");
    bench.go_to(1 << 40);
    act(&mut bench, &[Copy]);
    assert!(problem(&bench).ends_with("use File, Save as, and a name that ends in .mc"));
}
