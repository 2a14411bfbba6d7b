//! For a problem of a config, the nearest config that does not have it.

use embedded_graphics::prelude::Size;
use embedded_life_wall::{Group, Key};

use super::{pace, problems};
use crate::config::written::{ACT, setting};
use crate::config::{Checked, Problem, Use, Written, tiling::Tiling};

/// Each is a whole config to check.
const MAX_TRIES: usize = 40;

pub struct Fix {
    /// What it changes, as a button would say it.
    pub words: String,
    pub written: Written,
}

pub fn nearest(checked: &Checked, problem: &Problem) -> Option<Fix> {
    let is_mended = |fix: &Fix| {
        // Pictures take long to fit, and a wall's own options do not depend on them.
        let acts =
            fix.written.acts.iter().filter(|act| problem.key.act.is_some() || !act.has("picture"));
        let tried = Checked::new(Written { acts: acts.cloned().collect(), ..fix.written.clone() });
        problems(&tried).iter().all(|left| left.key != problem.key)
    };
    candidates(checked, problem).into_iter().take(MAX_TRIES).find(is_mended)
}

/// The nearest first.
fn candidates(checked: &Checked, problem: &Problem) -> Vec<Fix> {
    let config = checked.config();
    let with = |key: Key, text: Option<u32>, words: String| {
        let mut written = checked.written().clone();
        written.options_of(key.act).into_iter().for_each(|options| options.set(key.name, text));
        Fix { words, written }
    };
    let default = with(problem.key, None, "Use the default".to_owned());
    match problem.key {
        Key { name, act: Some(_) }
            if setting(ACT, name).is_some_and(|setting| setting.group == Group::Content) =>
        {
            Vec::new()
        }
        // Only its owner knows what a supply can give.
        Key { name: "milliamps", .. } => Vec::new(),
        Key { name: "display" | "tiles", .. } => other_panels(checked),
        Key { name: "delay", .. } if problem.stops == Use::Firmware => {
            let least = pace::least_millis(config);
            let (frames, delay) =
                ((config.delay / least).max(1), least * u32::from(config.frames_per_generation));
            vec![
                with(
                    Key::of_wall("frames-per-generation"),
                    Some(frames),
                    format!("Fade in {frames} frames"),
                ),
                with(problem.key, Some(delay), format!("Slow it to {delay} ms")),
            ]
        }
        _ => vec![default],
    }
}

/// Of the same model, with other tiles or fewer.
fn other_panels(checked: &Checked) -> Vec<Fix> {
    let config = checked.config();
    let Some(now) = Tiling::of(config) else { return Vec::new() };
    let shrunk = |size: Size| {
        (1..=8).map(move |eighths| (size * eighths / 8).component_max(Size::new(1, 1)))
    };
    let tiles = now
        .sold_sizes()
        .into_iter()
        .chain(shrunk(now.tile).filter(|_| now.tiles() == 1))
        .chain([now.tile]);
    let mut all = Vec::from_iter(
        tiles.flat_map(|tile| shrunk(now.count).map(move |count| Tiling { tile, count, ..now })),
    );
    all.dedup();
    let size = config.panel().size;
    all.sort_by_key(|other| {
        other.panel().size.width.abs_diff(size.width)
            + other.panel().size.height.abs_diff(size.height)
    });
    let fix = |other: Tiling| {
        let mut written = checked.written().clone();
        other.write(config, &mut written);
        let Size { width, height } = other.panel().size;
        Fix { words: format!("Make it {width}x{height}"), written }
    };
    all.into_iter().take(MAX_TRIES).map(fix).collect()
}
