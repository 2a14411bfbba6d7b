use super::Command::*;
use super::*;
use crate::export::Format;
use crate::export::saving::{Saved, complete_name};
use crate::universe::pace::Pace;

const RLE: Format = Format::Text(FileFormat::Rle);

fn with_file(name: &str, text: &str) -> Workbench {
    let mut bench = open("");
    let (options, output) = bench.drawing.opening();
    let opened = start::from_text(text, &options, output);
    bench
        .shown_drawing()
        .open(opened.map(|opened| start::Opened { path: Some(name.into()), ..opened }));
    bench.render(VIEW);
    bench
}

fn save(bench: &mut Workbench, format: Format, name: &str) -> Vec<u8> {
    let (export, handle) = bench.begin_save(format);
    let mut bytes = Vec::new();
    let pace = Pace::unhurried();
    let saved = match pace.finish(handle.write(export, &pace, &mut bytes)).unwrap() {
        Some(other) => Saved::Instead(format!("other.{}", other.format.extension()).into(), other),
        None => Saved::As(name.into()),
    };
    bench.end_save(&handle, Ok(saved));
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
        ("a.json", "[[1, 1, 1]]"),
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
    bench.drawing.go_to(1 << 40);
    act(&mut bench, &[Cancel, Fit]);
    assert!((700..=2048).contains(&width(save(&mut bench, Format::Png, "a.png"))));
}

#[test]
fn a_gif_is_offered_one_period() {
    let mut bench = open("pulsar");
    act(&mut bench, &[ExportGif]);
    assert_eq!(bench.messages.dialog(), Some(Dialog::GifLength { period: Some(3) }));
    bench.saves.gif_frames = 3;
    assert_eq!(act(&mut bench, &[Click]), Some(Request::SaveAs(Format::Gif)));
    let gif = save(&mut bench, Format::Gif, "a.gif");
    assert_eq!(gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().count(), 3);
}

#[test]
fn advice_in_the_window_names_no_flag() {
    let mut bench = open("gosper-gun");
    bench.drawing.go_to(1 << 40);
    act(&mut bench, &[Copy]);
    assert!(problem(&bench).ends_with("use File, Save as, and a name that ends in .mc"));
}

#[test]
fn a_file_that_would_lose_something_is_neither_offered_nor_written_over() {
    let marked = with_file("a.rle", "x = 3, y = 1, rule = LifeHistory\nABA!");
    assert_eq!(marked.drawing.suggested_name(RLE), "a-1.rle");
    assert!(format!("{:#}", marked.drawing.check_overwrite(RLE).unwrap_err()).contains("marks"));
    assert!(with_file("a.csv", "1,1,1\n0,0,1").drawing.check_overwrite(Format::Csv).is_err());
}

#[test]
fn a_typed_name_gets_an_ending_unless_it_has_one_that_holds_cells() {
    for (typed, name) in [
        ("acorn v1.2", "acorn v1.2.rle"),
        ("a", "a.rle"),
        ("a.MC", "a.MC"),
        ("a.json", "a.json.rle"),
    ] {
        assert_eq!(complete_name(typed.as_ref(), RLE).0.to_str(), Some(name));
    }
}

#[test]
fn text_that_would_be_too_long_to_open_is_saved_in_a_shorter_format() {
    let mut gun = open("gosper-gun");
    gun.drawing.go_to(1_000_000);
    let soup = open("--size 600 --rule 345/2/4");
    for (mut bench, asked, name) in
        [(gun, FileFormat::Rle, "other.mc"), (soup, FileFormat::Macrocell, "other.rle")]
    {
        act(&mut bench, &[Step, Step]);
        bench.saves.max_text_bytes = 400_000;
        let text = String::from_utf8(save(&mut bench, Format::Text(asked), "asked")).unwrap();
        let is_told = |words: &String| words.starts_with(&format!("Saved {name} instead"));
        assert!(
            matches!(&bench.messages.dialog(), Some(Dialog::SavedInstead(words)) if is_told(words))
        );
        assert!(text.len() <= 400_000);
        assert_eq!(state(&with_file(name, &text)), state(&bench));
    }
}

#[test]
fn a_picture_of_a_part_counts_only_the_cells_in_it() {
    let picture = |text: &str| {
        let mut bench = with_file("a.rle", &format!("#CXRLE Pos=0,0\n{text}"));
        bench.drawing.document.version.selection =
            Some(embedded_life_plane::Area { x: 0, y: 0, width: 20, height: 9 });
        (save(&mut bench, Format::Png, "a.png"), bench.hint())
    };
    let (cropped, hint) = picture("3o40$3o!");
    assert!(cropped == picture("3o!").0 && hint.contains("only the cells"));
}

#[test]
fn a_long_opening_and_a_long_save_take_turns_and_can_be_stopped() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use crate::export::Format;
    use crate::universe::pace::Job;

    let mut bench = open("--size 2000");
    let (population, mut text) = (bench.universe().population(), Vec::new());
    bench.universe().write(FileFormat::Rle, &Notes::default(), &mut text).unwrap();
    // A slice ends at the second look at this clock.
    let looks = AtomicU64::new(0);
    let clock = Arc::new(move || Duration::from_millis(20 * looks.fetch_add(1, Relaxed)));

    let (export, handle) = bench.begin_save(Format::Text(FileFormat::Rle));
    let mut save = Job::new(clock.clone(), async move |pace| {
        handle.write(export, &pace, &mut Vec::new()).await
    });
    while !bench.hint().starts_with("Saving, 1 MiB") {
        assert!(save.take_turn().is_none());
    }
    bench.run(Command::Cancel);
    assert!(std::iter::repeat_with(|| save.take_turn()).flatten().next().unwrap().is_err());

    let mut bench = open("glider");
    bench.clock = clock;
    bench.open_in_turns(text.clone(), Some("soup.rle".to_owned()));
    assert!(bench.hint().starts_with("Opening soup.rle, "), "{}", bench.hint());
    bench.run(Command::Cancel);
    assert_eq!((&*bench.hint(), bench.universe().population()), ("Stopped opening soup.rle", 5));
    bench.open_in_turns(text, None);
    while bench.is_busy() {
        bench.tick();
    }
    assert_eq!(bench.universe().population(), population);
}
