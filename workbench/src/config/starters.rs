//! A few complete shows, for a new wall to start from.

use embedded_life_wall::Group;

use super::written::{Typed, WALL, Written};

type Pairs = &'static [(&'static str, &'static str)];

pub struct Starter {
    pub title: &'static str,
    options: Pairs,
    acts: &'static [Pairs],
}

const WARM: (&str, &str) = ("theme", "#ff3000,#ff9020,#ffd080");

pub const STARTERS: [Starter; 4] = [
    Starter {
        title: "A name, for a gift",
        options: &[],
        acts: &[
            &[("text", "Name"), ("theme", "hotpink"), ("length", "60")],
            &[("text", "♥"), ("theme", "red"), ("length", "30")],
            &[("soup", "40%"), ("symmetry", "mirror"), ("spectrum", "sunset"), ("length", "150")],
        ],
    },
    Starter {
        title: "Calm, for a living room",
        options: &[
            ("programme", "kaleidoscope"),
            WARM,
            ("delay", "1000"),
            ("frames-per-generation", "16"),
        ],
        acts: &[],
    },
    Starter { title: "Always something new", options: &[("programme", "gallery")], acts: &[] },
    Starter {
        title: "A museum of famous patterns",
        options: &[("programme", "classics")],
        acts: &[],
    },
];

impl Starter {
    /// `wall`, with this show in place of its own. Its panel and its power stay.
    pub fn on(&self, wall: &Written) -> Written {
        let of_show = WALL.iter().filter(|setting| {
            matches!(setting.group, Group::Content | Group::Colours | Group::Pace | Group::Board)
                && !matches!(setting.key, "size" | "seed" | "cells")
        });
        let mut written = wall.without(&Vec::from_iter(of_show.map(|setting| setting.key)));
        written.overlay(&Typed::of(self.options));
        written.acts = self.acts.iter().map(|act| Typed::of(act)).collect();
        written
    }
}

/// What a wall is until its owner says anything of it.
pub fn first_wall() -> Written {
    Written {
        options: Typed::of(&[("display", "ws2812"), ("programme", "gallery")]),
        acts: Vec::new(),
    }
}
