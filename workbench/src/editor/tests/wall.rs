//! The config, and the show that plays it.

use super::*;
use crate::config::{ActConfig, link::Link, link::fragment_of};
use crate::export::Format;
use crate::settings::start::Programme;

fn saved(bench: &mut Workbench, format: Format) -> Vec<u8> {
    let (mut export, _) = bench.begin_save(format);
    let mut bytes = Vec::new();
    export.write(&mut bytes, &mut |_| std::ops::ControlFlow::Continue(())).unwrap();
    bytes
}

#[test]
fn the_act_on_stage_never_reaches_the_config() {
    let mut bench = open("--show --display ws2812 --programme gallery");
    let config = bench.config();
    let play_on = |bench: &mut Workbench| {
        while bench.universe().rule() == Default::default() {
            act(bench, &[Command::Step]);
        }
    };
    play_on(&mut bench);
    assert_eq!(bench.config(), config);
    act(&mut bench, &[Command::SwitchShow, Command::SwitchShow]);
    assert_eq!(bench.config(), config);
    play_on(&mut bench);
    bench.set_panel("hub75".parse().ok());
    play_on(&mut bench);
    bench.set_config(Config { programme: Some(Programme::Soups), ..bench.config() }).unwrap();
    assert_eq!((bench.config().rule, bench.universe().rule()), (None, Default::default()));
}

#[test]
fn a_drawing_becomes_an_act_and_survives_a_link_and_a_file() {
    let mut bench = open("glider --display ws2812:32x8 --tiles 2x1 --tile-turns 0,180 --delay 40");
    let text = ActConfig { text: Some("\"12\" & é.".to_owned()), ..Default::default() };
    let acts = vec![ActConfig::of_drawing(bench.universe()).unwrap(), text];
    assert_eq!(acts[0].pattern.as_deref(), Some("bo$2bo$3o!"));
    bench.set_config(Config { acts, ..bench.config() }).unwrap();
    act(&mut bench, &[Command::SwitchShow]);
    assert_eq!(bench.census().population, 5);

    let link = Link::from_fragment(&fragment_of(&bench.link(0).unwrap())).unwrap();
    assert_eq!(link.config, bench.playing_config());
    let mut other = open("");
    other.open_config(&saved(&mut bench, Format::Toml)[..], &|_| None).unwrap();
    assert_eq!(other.config(), bench.config());
}

#[test]
fn a_config_that_cannot_be_played_changes_nothing() {
    let mut bench = open("--show --display ws2812-8x8");
    let before = bench.config();
    let acts = vec![ActConfig { pattern: Some("pulsar".to_owned()), ..Default::default() }];
    let error = bench.set_config(Config { acts, ..bench.config() }).unwrap_err();
    assert_eq!(
        format!("{error:#}"),
        "`pattern` of act 1: it is 13x13, which does not fit the 8x8 board"
    );
    assert!(bench.config() == before && bench.plays_show());
}

#[test]
fn a_saved_film_is_of_the_show_as_it_goes_on() {
    let mut bench = open("--show --display ws2812 --programme gallery");
    bench.set_gif_frames(400);
    let film = saved(&mut bench, Format::Rgb);
    for _ in 0..399 {
        act(&mut bench, &[Command::Step]);
    }
    bench.set_gif_frames(1);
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

#[test]
fn another_panel_does_not_inherit_the_tiles() {
    let mut bench = open("--show --display ws2812:24x8 --tiles 3x1");
    bench.set_panel("hub75".parse().ok());
    assert!(bench.plays_show() && bench.config().tiles.is_none());
}
