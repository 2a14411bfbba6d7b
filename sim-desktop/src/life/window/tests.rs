//! The workbench, driven with no window and a made-up clock.

use std::fs;
use std::time::{Duration, Instant};

use clap::Parser;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::{Board, Pattern};

use super::history::History;
use super::keys::Action::{self, *};
use super::workbench::{Tool, Workbench};
use crate::cli::Cli;

fn open_at(args: &str, now: Instant) -> Workbench {
    let cli = Cli::parse_from(["life", "--seed", "1"].into_iter().chain(args.split_whitespace()));
    Workbench::new(&cli.window, now).unwrap()
}

fn open(args: &str) -> Workbench {
    open_at(args, Instant::now())
}

fn act(bench: &mut Workbench, actions: &[Action]) {
    for &action in actions {
        bench.act(action, Instant::now());
        bench.render();
    }
}

fn click(bench: &mut Workbench, x: i32, y: i32) {
    bench.point_at(Some(Point::new(x, y)));
    bench.press(Tool::Draw);
    bench.release();
}

#[test]
fn it_steps_every_125_ms_and_pauses_at_n() {
    let start = Instant::now();
    let mut bench = open_at("-n 2", start);
    let generations = [124, 125, 249, 250, 9999].map(|ms| {
        bench.tick(start + Duration::from_millis(ms));
        bench.game.player.generation()
    });
    assert_eq!((generations, bench.next_due()), ([0, 1, 1, 2, 2], None));
}

#[test]
fn speed_goes_up_to_full_and_back() {
    let mut bench = open("");
    act(&mut bench, &[Faster; 12]);
    assert!(bench.status().contains("full speed"));
    act(&mut bench, &[Slower; 8]);
    assert!(bench.status().contains("\n8 gen/s"), "{}", bench.status());
}

#[test]
fn stepping_back_retraces_steps_and_edits() {
    let mut bench = open("");
    let mut worlds = Vec::new();
    for action in [Step, SwitchEdges, Step, Step, Reseed, Step, Clear] {
        worlds.push(bench.game.world());
        act(&mut bench, &[action]);
    }
    for world in worlds.into_iter().rev() {
        act(&mut bench, &[StepBack]);
        assert_eq!(bench.game.world(), world);
    }
    act(&mut bench, &[StepBack]);
    assert!(bench.status().contains("Nothing earlier"));
}

#[test]
fn stepping_back_from_full_speed_goes_one_generation() {
    let (mut fast, mut slow) = (open("--delay 0 -n 20"), open(""));
    while fast.tick(Instant::now()) {}
    act(&mut fast, &[StepBack; 3]);
    act(&mut slow, &[Step; 17]);
    assert_eq!(fast.game.world(), slow.game.world());
}

#[test]
fn history_forgets_the_oldest_boards_beyond_64_mib() {
    let (world, mut history) = (open("block --size 8192").game.world(), History::default());
    (0..20).for_each(|_| history.remember(world.clone()));
    assert_eq!(std::iter::from_fn(|| history.back()).count(), 7);
}

#[test]
fn the_status_gives_the_verdict_and_a_reseed_gives_its_seed() {
    let mut bench = open("blinker --reseed");
    act(&mut bench, &[Step; 2]);
    assert_eq!(
        bench.status(),
        "Generation 2  Population 3  B3/S23  50x50 wrap\n8 gen/s, paused  |  period 2 since generation 0"
    );
    act(&mut bench, &[Step]);
    assert_eq!(bench.game.world(), open("").game.world());
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_stops_at_the_edge() {
    let mut bench = open("");
    act(&mut bench, &[Clear]);
    bench.point_at(Some(Point::new(1, 1)));
    bench.press(Tool::Draw);
    bench.point_at(Some(Point::new(9001, 9001)));
    let board = bench.game.player.board();
    assert!((0..50).all(|i| board.get(i, i)) && board.population() == 50);
}

#[test]
fn stamps_rotate_and_one_that_does_not_fit_changes_nothing() {
    let mut bench = open("--size 5 --density 0");
    act(&mut bench, &[NextStamp; 7]);
    act(&mut bench, &[RotateStamp]);
    click(&mut bench, 350, 350);
    let stamped = bench.game.world();
    assert_eq!(stamped.board.to_string(), ".....\n..O..\n..O..\n..O..\n.....\n");
    act(&mut bench, &[NextStamp; 3]);
    click(&mut bench, 350, 350);
    assert_eq!(bench.game.world(), stamped);
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_clicks_follow_the_pan() {
    for args in ["", "--display st7789 --size 70x50"] {
        let (mut bench, pointer) = (open(args), Point::new(303, 203));
        bench.point_at(Some(pointer));
        let cell = bench.view.cell_at(pointer);
        act(&mut bench, &[Clear, Zoom { closer: true }, Zoom { closer: true }]);
        assert_eq!(bench.view.cell_at(pointer), cell);
        bench.view.pan(Point::new(40, -30));
        click(&mut bench, 343, 173);
        assert!(bench.game.player.board().get(cell.x as usize, cell.y as usize));
    }
}

#[test]
fn zoomed_out_a_few_live_cells_still_show_in_the_right_place() {
    let mut bench = open("block --size 4001");
    bench.render();
    let (visible, canvas) = (bench.view.visible(), &bench.view.canvas);
    let marked: Vec<_> =
        visible.points().filter(|&point| canvas.get_pixel(point) != Rgb888::WHITE).collect();
    assert!(
        !marked.is_empty() && marked.iter().all(|point| (point.x - visible.center().x).abs() <= 1)
    );
}

#[test]
fn overlays_leave_nothing_behind_and_any_window_size_draws() {
    for args in ["", "--size 3000x70", "--display hub75"] {
        let mut bench = open(args);
        bench.point_at(Some(Point::new(300, 120)));
        bench.render();
        let before = bench.view.canvas.clone();
        act(&mut bench, &[Help]);
        assert!(bench.view.canvas != before);
        act(&mut bench, &[Help, PreviousStamp, Cancel]);
        assert!(bench.view.canvas == before);
        for (width, height) in [(0, 0), (1, 1), (900, 20), (3, 900)] {
            bench.view.resize(Size::new(width, height), 2.0);
            act(&mut bench, &[Help, NextStamp, Zoom { closer: false }, Pan(Point::new(9, 9)), Fit]);
        }
    }
}

#[test]
fn a_dropped_file_loads_and_a_bad_paste_shows_why_and_leaves_the_board() {
    let (mut bench, file) = (open(""), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, "x = 3, y = 1, rule = B36/S23:P9,7\n3o!").unwrap();
    bench.open_file(file.path());
    assert!(bench.status().starts_with("Generation 0  Population 3  B36/S23  9x7 dead edges"));
    let world = bench.game.world();
    bench.paste(Ok("x = 3, y = 1\n3?".to_owned()));
    assert_eq!(
        (bench.dialog.as_deref(), bench.game.world()),
        (Some("cannot paste: line 2, column 2: unexpected '?'"), world)
    );
}

#[test]
fn saving_never_overwrites_and_a_failure_is_shown() {
    let (mut bench, folder) = (open("glider"), tempfile::tempdir().unwrap());
    bench.folder = folder.path().to_owned();
    act(&mut bench, &[SaveRle, Step, SaveRle, SavePng]);
    for (name, generation) in [("life-1.rle", 0), ("life-2.rle", 1)] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(Pattern::parse(&text).unwrap().generation(), generation);
    }
    assert!(fs::read(folder.path().join("life-1.png")).unwrap().starts_with(b"\x89PNG"));
    drop(folder);
    act(&mut bench, &[SaveRle]);
    assert!(bench.dialog.as_deref().unwrap().starts_with("cannot save in"));
}
