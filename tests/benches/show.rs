//! The show's figures, judged from the pixels. They are seeded counts, so a missed budget fails.

use std::process::ExitCode;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_life::show::{ShowColor, Stage};
use embedded_life::{Player, Rule, Style};
use life_tests::boards::{rng, soup};
use life_tests::showing::{Glow, lively_lengths, median, newly_lit, show_on};
use life_tests::table::Table;

const MONO: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);
const GAMES: usize = 201;

fn compare_lively_lengths(table: &mut Table, width: usize, height: usize) -> u32 {
    let (mut display, mut rng) = (Glow::new(width, height), rng(1));
    let first = soup(width, height, 0);
    let mut player = Player::<_, _>::from_fn(|| first.clone(), MONO);
    let plain = median(lively_lengths(5 * GAMES, || {
        let Ok(()) = player.frame(&mut display, &mut rng);
        display.lit(0)
    }));
    let (mut show, mut max_steps) = (show_on(width, height, MONO), 0);
    let shown = median(lively_lengths(GAMES, || {
        let before = show.audition_steps();
        let Ok(()) = show.frame(&mut display, &mut rng);
        max_steps = max_steps.max(show.audition_steps() - before);
        display.lit(0)
    }));
    let ratio = shown as f64 / plain as f64;
    let figures = format!("{shown} against the player's {plain}: {ratio:.1}x | at least 3x");
    table.row(&format!("median lively length on {width}x{height}"), figures, ratio >= 3.0);
    max_steps
}

/// In percent of the board, at whichever level of brightness is taken as lit.
fn most_lit_at_once<C: ShowColor>(width: usize, height: usize, style: Style<C>) -> usize {
    const THRESHOLDS: [u32; 3] = [0, 380, 764];
    let (mut show, mut display) = (show_on(width, height, style), Glow::new(width, height));
    show.set_time_limit(10);
    let (mut rng, mut most) = (rng(1), 0);
    for _ in 0..5000 {
        let is_change_over = !matches!(show.stage(), Stage::Waiting | Stage::Playing);
        let before = THRESHOLDS.map(|threshold| display.lit(threshold));
        let Ok(()) = show.frame(&mut display, &mut rng);
        for (before, threshold) in before.iter().zip(THRESHOLDS).filter(|_| is_change_over) {
            most = most.max(newly_lit(before, &display.lit(threshold)));
        }
    }
    (100 * most).div_ceil(width * height)
}

/// The most frames in a row, of a million, that show the same picture.
fn longest_standstill(width: usize, height: usize, rule: Rule) -> usize {
    let (mut show, mut rng) = (show_on(width, height, MONO), rng(1));
    show.set_rule(rule);
    let panel = Glow::<BinaryColor>::new(width, height).bounding_box();
    let (mut still, mut longest) = (0, 0);
    for _ in 0..1_000_000 {
        let frame = show.begin_frame(panel, &mut rng);
        still = if frame.pages().next().is_none() { still + 1 } else { 0 };
        longest = longest.max(still);
        frame.finish();
        show.advance(&mut rng);
    }
    longest
}

/// In percent of the frames, with the settings that the docs give for a tiny matrix or the usual
/// ones.
fn share_in_play(side: usize, is_brisk: bool) -> usize {
    const FRAMES: usize = 100_000;
    let mut show = show_on(side, side, Style::new(Rgb888::WHITE, Rgb888::BLACK));
    if is_brisk {
        show.set_hold(3);
        show.set_change_over(3);
    }
    let mut rng = rng(1);
    let mut playing = 0;
    for _ in 0..FRAMES {
        show.advance(&mut rng);
        playing += usize::from(show.stage() == Stage::Playing);
    }
    100 * playing / FRAMES
}

fn main() -> ExitCode {
    let mut table = Table::start();
    let sizes = [(8, 8), (32, 8), (16, 16), (64, 32)];
    let steps = sizes.map(|(width, height)| compare_lively_lengths(&mut table, width, height));
    table.at_most("extra steps in any frame", steps.into_iter().max().unwrap().into(), 16);

    let white = Style::new(Rgb888::WHITE, Rgb888::BLACK);
    let lit = [(16, 16), (32, 16), (64, 32)]
        .map(|(w, h)| most_lit_at_once(w, h, MONO).max(most_lit_at_once(w, h, white)));
    let lit = lit.into_iter().max().unwrap() as u64;
    table.at_most("cells that light up in a frame of a change-over, percent", lit, 15);

    for side in [5, 8] {
        let [usual, brisk] = [false, true].map(|is_brisk| share_in_play(side, is_brisk));
        let what = format!("frames in play on {side}x{side}, with a hold and a change-over of 3");
        table.row(
            &what,
            format!("{brisk}%, against {usual}% as usual | at least 60%"),
            brisk >= 60,
        );
    }

    for rule in ["B3/S23", "B3/S12345", "B2/S", "B0123478/S34678"] {
        let sizes = [(5, 5), (8, 8), (16, 16), (128, 64)];
        let stills = sizes.map(|(w, h)| longest_standstill(w, h, rule.parse().unwrap()));
        let what = format!("longest unchanged picture in a million frames of {rule}, frames");
        table.at_most(&what, stills.into_iter().max().unwrap() as u64, 60);
    }
    table.outcome()
}
