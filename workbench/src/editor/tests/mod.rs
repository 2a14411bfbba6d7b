//! The workbench, driven with no window and a made-up clock.

mod editing;
mod files;
mod history;
mod looking;
mod playing;
mod sharing;
mod wall;

use std::sync::Arc;
use std::time::Duration;

use egui::Key;
use embedded_graphics::prelude::*;

use super::commands::Command;
use super::drawing::pointer::Button;
use super::shortcut::{key, shift};
use super::view::{Cell, area_of};
use super::{Dialog, Options, Request, Workbench};
use crate::config::{Checked, Written, written::WALL};
use crate::read::builtin;
use crate::read::start::{self, Output};
use crate::settings::start::{StartOptions, parse_density};
use crate::universe::threads::OneThread;
use embedded_life_formats::FileFormat;
use embedded_life_formats::Notes;

const VIEW: Size = Size::new(700, 700);

thread_local! {
    static NOW: std::cell::Cell<Duration> = const { std::cell::Cell::new(Duration::ZERO) };
}

/// A workbench of seed 1, with settings written as they would be on a command line.
fn open(args: &str) -> Workbench {
    NOW.set(Duration::ZERO);
    let words = Vec::from_iter(args.split_whitespace());
    let value = |flag| words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);
    let mut written = Written::default();
    for setting in WALL {
        let flag = format!("--{}", setting.key);
        if let Some(index) = words.iter().position(|&word| word == flag) {
            written.options.put(setting, if setting.is_switch() { "" } else { words[index + 1] });
        }
    }
    let config = Checked::new(written);
    let of_drawing = if words.contains(&"--show") { Checked::default() } else { config.clone() };
    let (start, panel) = (of_drawing.start_options(), of_drawing.config().display);
    let universe = match words.first().and_then(|name| builtin::find(name)) {
        Some(named) => start::built_in(named, &start, Output::of(panel)).unwrap(),
        None => start::random(1, &start, Output::of(panel)).unwrap(),
    };
    let options = Options {
        config,
        generations: value("-n").map(|count| count.parse().unwrap()),
        reseeds: words.contains(&"--reseed"),
        plays_show: words.contains(&"--show"),
        has_fixed_seed: false,
        next_seed: if universe.seed.is_some() { 2 } else { 1 },
        pool: Arc::new(OneThread),
        clock: Arc::new(|| NOW.get()),
    };
    let mut bench = Workbench::new(universe.into(), &options);
    bench.render(VIEW);
    bench
}

/// Returns what the last command asked for.
fn act(bench: &mut Workbench, commands: &[Command]) -> Option<Request> {
    commands.iter().fold(None, |_, &command| {
        let request = bench.run(command);
        bench.render(bench.view().size);
        request
    })
}

/// A frame at a time in milliseconds, in which no time passes.
fn tick(bench: &mut Workbench, millis: u64) -> bool {
    NOW.set(Duration::from_millis(millis));
    bench.tick()
}

fn point_at(bench: &mut Workbench, cell: Cell) {
    bench.point_at(Some(bench.view().pixels_of(area_of(cell)).center()));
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
    bench.universe().write(FileFormat::Rle, &Notes::default(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn generation(bench: &Workbench) -> u64 {
    bench.universe().generation()
}

fn problem(bench: &Workbench) -> String {
    bench.messages.problem().unwrap_or_default()
}

#[test]
fn every_key_has_one_meaning_and_only_some_repeat() {
    let mut keys = Vec::from_iter(super::commands::TABLE.iter().flat_map(|entry| entry.keys));
    let count = keys.len();
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), count);
    assert_eq!(Command::for_key(shift(Key::Questionmark), false), Some(Command::Help));
    assert_eq!(Command::for_key(shift(Key::P), false), Some(Command::PreviousStamp));
    assert_eq!(
        [Key::N, Key::S].map(|pressed| Command::for_key(key(pressed), true)),
        [Some(Command::Step), None]
    );
}
