//! What is wrong with the wall, which step can mend it, and how the screen words that.

use std::rc::Rc;

use embedded_life_wall::{Group, Key};

use crate::config::written::{ACT, WALL, setting};
use crate::config::{Checked, Problem, Use};
use crate::firmware::{self, nearest::Fix, nearest::nearest};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Step {
    #[default]
    Panel,
    Show,
    Power,
    Get,
}

impl Step {
    pub const ALL: [Self; 4] = [Self::Panel, Self::Show, Self::Power, Self::Get];

    pub fn title(self) -> &'static str {
        match self {
            Self::Panel => "1 Panel",
            Self::Show => "2 Show",
            Self::Power => "3 Power",
            Self::Get => "4 Get it",
        }
    }

    /// The one that has this option's field.
    pub fn of(key: Key) -> Self {
        let Some(setting) = setting(WALL, key.name).filter(|_| key.act.is_none()) else {
            return Self::Show;
        };
        match setting.group {
            _ if matches!(key.name, "brightness" | "milliamps") => Self::Power,
            _ if matches!(key.name, "size" | "test-picture") => Self::Panel,
            Group::Panel | Group::Wiring => Self::Panel,
            Group::Board | Group::Content | Group::Colours | Group::Pace => Self::Show,
            Group::Firmware => Self::Power,
            Group::Computer => Self::Get,
        }
    }
}

/// It is cheap to clone.
#[derive(Clone, Default)]
pub struct Review {
    pub checked: Checked,
    pub problems: Rc<[(Problem, Option<Fix>)]>,
}

impl Review {
    pub fn is_of(&self, checked: &Checked) -> bool {
        self.checked.written() == checked.written()
    }

    pub fn follow(&mut self, checked: &Checked) {
        if self.is_of(checked) {
            return;
        }
        // With no panel, nobody is asking for firmware yet.
        let matters =
            |problem: &Problem| problem.stops <= Use::Show || checked.config().display.is_some();
        let with_fix = |problem: Problem| {
            let fix = nearest(checked, &problem);
            (problem, fix)
        };
        let problems =
            firmware::problems(checked).into_iter().filter(matters).map(with_fix).collect();
        *self = Self { checked: checked.clone(), problems };
    }

    pub fn has_problem(&self, is_wanted: impl Fn(Key) -> bool) -> bool {
        self.problems.iter().any(|(problem, _)| is_wanted(problem.key))
    }

    pub fn has_problem_in(&self, step: Step) -> bool {
        self.has_problem(|key| Step::of(key) == step)
    }
}

/// Messages name options by their keys, between backticks. The screen has labels for those.
pub fn in_screen_words(message: &str) -> String {
    let worded = message.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_owned(),
        _ => format!(
            "“{}”",
            setting(WALL, part).or(setting(ACT, part)).map_or(part, |setting| setting.label)
        ),
    });
    let words = String::from_iter(worded);
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
