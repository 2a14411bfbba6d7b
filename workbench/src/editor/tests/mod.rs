//! The workbench, driven with no window and a made-up clock.

mod editing;
mod looking;
mod playing;

use std::time::Duration;

use clap::Parser;
use embedded_graphics::prelude::*;

use super::commands::Command;
use super::pointer::Button;
use super::view::{Cell, area_of};
use super::{Request, Workbench};
use crate::flags::Cli;
use crate::preview::open::start;
use crate::universe::{notes::Notes, start::Venue, write::Text};

const VIEW: Size = Size::new(700, 700);

fn open(args: &str) -> Workbench {
    let options =
        Cli::parse_from(["life", "--seed", "1"].into_iter().chain(args.split_whitespace())).window;
    let universe = start(&options.start, Venue::of(options.look.display)).unwrap();
    let next_seed = if universe.seed.is_some() { 2 } else { 1 };
    let mut bench = Workbench::new(universe, &options, next_seed).unwrap();
    bench.render(VIEW);
    bench
}

/// Returns what the last command asked for.
fn act(bench: &mut Workbench, commands: &[Command]) -> Option<Request> {
    commands.iter().fold(None, |_, &command| {
        let request = bench.run(command, Duration::ZERO);
        bench.render(bench.view.size);
        request
    })
}

/// A frame at a time in milliseconds, in which no time passes.
fn tick(bench: &mut Workbench, millis: u64) -> bool {
    bench.tick(&|| Duration::from_millis(millis))
}

fn point_at(bench: &mut Workbench, cell: Cell) {
    bench.point_at(Some(bench.view.pixels_of(area_of(cell)).center()));
}

fn drag(bench: &mut Workbench, from: Cell, to: Cell) {
    point_at(bench, from);
    bench.press(Button::Left, false);
    point_at(bench, to);
    bench.release();
}

fn click(bench: &mut Workbench, cell: Cell) {
    drag(bench, cell, cell);
}

/// The cells, their place, the generation, the rule and the board.
fn state(bench: &Workbench) -> String {
    let mut text = Vec::new();
    bench.game.universe().write(Text::Rle, &Notes::default(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn generation(bench: &Workbench) -> u64 {
    bench.game.universe().generation()
}

fn problem(bench: &Workbench) -> &str {
    if let Some(super::Dialog::Problem(problem)) = &bench.dialog { problem } else { "" }
}

#[test]
fn every_key_has_one_meaning_and_only_some_repeat() {
    let mut keys = Vec::from_iter(super::commands::TABLE.iter().flat_map(|entry| entry.keys));
    let count = keys.len();
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), count);
    assert_eq!(Command::for_key("?", false, true, false), Some(Command::Help));
    assert_eq!(Command::for_key("P", false, true, false), Some(Command::PreviousStamp));
    assert_eq!(
        ["N", "S"].map(|key| Command::for_key(key, false, false, true)),
        [Some(Command::Step), None]
    );
}
