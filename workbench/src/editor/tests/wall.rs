//! The config, and the show that plays it.

use super::*;
use crate::config::link::{Link, fragment_of};
use crate::config::{patterns::act_of_drawing, written::Typed};
use crate::export::Format;
use embedded_life_wall::Key;

fn toml(bench: &Workbench) -> String {
    bench.wall.config().written().to_toml().unwrap()
}

fn set(bench: &mut Workbench, key: &'static str, text: &str) {
    bench.shown_wall().set(Key::of_wall(key), Some(text));
}

fn saved(bench: &mut Workbench, format: Format) -> Vec<u8> {
    let (mut export, _) = bench.begin_save(format);
    let mut bytes = Vec::new();
    export.write(&mut bytes, &mut |_| std::ops::ControlFlow::Continue(())).unwrap();
    bytes
}

#[test]
fn neither_document_takes_anything_from_the_other() {
    let mut bench = open("--show --display ws2812 --programme gallery");
    while bench.universe().rule() == Default::default() {
        act(&mut bench, &[Command::Step]);
    }
    act(&mut bench, &[Command::Clear]);
    drag(&mut bench, (0, 0), (2, 0));
    assert_eq!(bench.universe().space_in_words(), "50x50 torus");
    let drawing = act_of_drawing(bench.drawing.universe()).unwrap();
    bench.shown_wall().add_act(drawing);
    let expected = "display = \"ws2812\"\n\n[[act]]\nprogramme = \"gallery\"\n\n\
        [[act]]\npattern = \"3o!\"\nrule = \"B3/S23\"\nopening = \"2.5 s\"\n";
    assert_eq!(toml(&bench), expected);
    act(&mut bench, &[Command::SwitchShow]);
    assert_eq!(bench.census().population, 3);
}

#[test]
fn a_wall_survives_a_link_and_a_file() {
    let mut bench = open("glider --display ws2812:32x8 --tiles 2x1 --tile-turns 0,180 --delay 40");
    bench.shown_wall().add_act(Typed::of(&[("text", "\"12\" & é.")]));
    act(&mut bench, &[Command::SwitchShow]);
    let link = Link::from_fragment(&fragment_of(&bench.wall.link())).unwrap();
    assert_eq!(
        (link.written.options.get("seed"), link.show, link.has_fixed_seed),
        (Some("1"), true, false)
    );
    assert_eq!(&link.written.without(&["seed"]), bench.wall.config().written());
    let mut other = open("");
    other.open_config(&saved(&mut bench, Format::Toml)[..], &|_| None).unwrap();
    assert_eq!(toml(&other), toml(&bench));
}

#[test]
fn a_config_that_is_wrong_is_held_saved_and_reopened_but_not_played() {
    let mut bench = open("--show --display ws2812");
    bench.wall.add_act(Typed::of(&[("pattern", "pulsar")]));
    bench.wall.add_act(Typed::of(&[("pattern", "pulsar")]));
    set(&mut bench, "display", "ws2812-8x8");
    set(&mut bench, "brightness", "very");
    let mut other = open("");
    other.open_config(&saved(&mut bench, Format::Toml)[..], &|_| None).unwrap();
    assert_eq!(
        other.hint(),
        "The wall cannot play yet: `brightness`: expected a whole number from 0 to 255, or a percentage such as 50%"
    );
    assert_eq!((other.next_due(), act(&mut other, &[Command::SaveFirmware])), (None, None));

    set(&mut other, "brightness", "9");
    other.wall.remove_act(0);
    other.messages.take_notice();
    assert!(
        other.hint().ends_with("`pattern` of act 1: it is 13x13, which does not fit the 8x8 board")
    );
    other.wall.remove_act(0);
    assert!(other.census().population > 0);
    act(&mut other, &[Command::Cancel, Command::Undo, Command::Undo, Command::Undo]);
    assert_eq!(toml(&other), toml(&bench));
}

#[test]
fn another_panel_and_an_undo_keep_the_wiring() {
    let mut bench = open("--show --display ws2812:24x8 --tiles 3x1 --pins 7 --milliamps 900");
    let before = toml(&bench);
    set(&mut bench, "display", "ws2812:48x8");
    bench.wall.end_step();
    set(&mut bench, "display", "oled");
    assert!(bench.census().population > 0 && toml(&bench).contains("tiles = \"3x1\""));
    act(&mut bench, &[Command::Undo, Command::Undo, Command::Undo]);
    assert_eq!(toml(&bench), before);
    act(&mut bench, &[Command::Redo]);
    assert_eq!(toml(&bench), before.replace("24x8", "48x8"));
}

#[test]
fn quitting_asks_about_a_wall_that_is_in_no_file() {
    let mut bench = open("--show --display ws2812");
    assert_eq!(act(&mut bench, &[Command::Quit]), Some(Request::Quit));
    assert_eq!(act(&mut bench, &[Command::NextTheme, Command::Quit]), None);
    assert_eq!(toml(&bench), "display = \"ws2812\"\ntheme = \"ice\"\n");
    let (_, handle) = bench.begin_save(Format::Toml);
    bench.end_save(&handle, Ok(crate::export::saving::Saved::As("wall.toml".into())));
    assert_eq!(act(&mut bench, &[Command::Cancel, Command::Quit]), Some(Request::Quit));
}

#[test]
fn a_saved_film_is_of_the_show_as_it_goes_on() {
    let mut bench = open("--show --display ws2812 --programme gallery");
    bench.saves.gif_frames = 400;
    let film = saved(&mut bench, Format::Rgb);
    for _ in 0..399 {
        act(&mut bench, &[Command::Step]);
    }
    bench.saves.gif_frames = 1;
    let lit = |bytes: &[u8]| Vec::from_iter(bytes.chunks(3).map(|color| color != [0; 3]));
    assert_eq!(lit(&film[399 * 768..]), lit(&saved(&mut bench, Format::Rgb)));
}

#[test]
fn the_window_holds_a_picture_that_would_strobe() {
    let generations_in_a_second = |flags: &str| {
        let mut bench = open(&format!("--rule B017/S1 --delay 20 {flags}"));
        for millis in (0..1000).step_by(10) {
            tick(&mut bench, millis);
            bench.render(VIEW);
        }
        bench.universe().generation()
    };
    assert!(generations_in_a_second("--allow-flashes") >= 49);
    assert!(generations_in_a_second("") <= 8);
}
