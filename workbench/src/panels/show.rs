//! A wall, as a panel's firmware would play it.

use anyhow::Result;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::show::{Event, ShowColor};
use embedded_life::{Board, rule::Family};
use embedded_life_wall::{Colors, Config, TestPicture, Wall};

use super::player::AnyCells;
use crate::config::{Checked, Use};
use crate::settings::size::{Cells, States};
use crate::settings::{look::Look, usage_error};
use crate::universe::Universe;

pub(crate) type AnyWall<C> = Wall<'static, C, Cells, AnyCells, Checked>;

/// A mono panel dissolves where a colour one fades, so the colour type matters.
#[derive(Clone)]
enum ColorWall {
    Mono(Box<AnyWall<BinaryColor>>),
    Tft(Box<AnyWall<Rgb565>>),
    Full(Box<AnyWall<Rgb888>>),
}

impl ColorWall {
    fn start(checked: &Checked, config: &Config<'_>, seed: u64) -> Result<Self> {
        Ok(match config.display.map(|panel| panel.colors()) {
            Some(Colors::Mono | Colors::Red) => Self::Mono(start(checked, config, seed)?),
            Some(Colors::Rgb565) => Self::Tft(start(checked, config, seed)?),
            Some(Colors::Grey | Colors::Leds) | None => Self::Full(start(checked, config, seed)?),
        })
    }
}

/// Does the same with a wall of any colour type.
macro_rules! with_wall {
    ($color_wall:expr, $wall:ident => $action:expr) => {
        match $color_wall {
            ColorWall::Mono($wall) => $action,
            ColorWall::Tft($wall) => $action,
            ColorWall::Full($wall) => $action,
        }
    };
}

#[derive(Clone)]
pub struct PreviewShow {
    wall: ColorWall,
    /// The present frame has been drawn.
    is_drawn: bool,
    config: Checked,
}

/// Plays the acts of `checked`, with the options of `config`.
pub(crate) fn start<C: ShowColor>(
    checked: &Checked,
    config: &Config<'_>,
    seed: u64,
) -> Result<Box<AnyWall<C>>> {
    checked.ensure(Use::Show).map_err(usage_error)?;
    let size = checked.board();
    Ok(Box::new(Wall::from_fn(config, checked.clone(), seed, || size.empty_board())?))
}

impl PreviewShow {
    /// A frame for each step of the show. Whoever paces those must guard against flashes.
    pub fn new(checked: &Checked, seed: u64) -> Result<Self> {
        let wall =
            ColorWall::start(checked, &Config { allow_flashes: true, ..*checked.config() }, seed)?;
        Ok(Self { wall, is_drawn: false, config: checked.clone() })
    }

    /// Frames at an even pace, as a panel is sent them. A picture that is held comes again.
    pub fn paced(checked: &Checked, seed: u64) -> Result<Self> {
        let wall = ColorWall::start(checked, checked.config(), seed)?;
        Ok(Self { wall, is_drawn: false, config: checked.clone() })
    }

    /// Plays on under a config that differs only in its pace, and in what a [`Look`] has.
    pub fn adjust(&mut self, checked: &Checked) {
        self.config = checked.clone();
        with_wall!(&mut self.wall, wall => wall.set_pace(checked.config()));
    }

    /// Places the board as [`Look::style`] does, on a display that holds nothing of it yet.
    pub fn arrange(&mut self, look: Look, corner: Point, pitch: u32) {
        let (size, config) = (self.config.board(), self.config.config());
        with_wall!(&mut self.wall, wall => {
            let show = wall.show_mut();
            show.set_imposing_style(look.chosen_theme.is_some());
            show.set_style(if look.panel.is_some() { config.arrange(look.colors()) } else { look.style(size, corner, pitch) });
            show.set_lighting(look.lighting());
        });
    }

    pub fn draw(&mut self, display: &mut SimulatorDisplay<Rgb888>) {
        let area = display.bounding_box();
        if self.config.config().test_picture {
            let picture = TestPicture::new(self.config.config(), self.config.look().lighting());
            let Ok(()) =
                display.fill_contiguous(&area, area.points().map(|point| picture.color_at(point)));
            return;
        }
        self.is_drawn = true;
        let Ok(()) = with_wall!(&mut self.wall, wall => {
            wall.set_panel_size(area.size);
            wall.begin_frame().draw(&mut display.color_converted())
        });
    }

    /// Trails, fades and the cap all follow from the frames before, so one that nobody has drawn is
    /// worked out all the same.
    pub fn advance(&mut self) -> Option<Event> {
        if !self.is_drawn {
            with_wall!(&mut self.wall, wall => wall.begin_frame().finish());
        }
        self.advance_cells()
    }

    /// The same, faster, where no picture will ever be wanted.
    pub fn advance_cells(&mut self) -> Option<Event> {
        self.is_drawn = false;
        with_wall!(&mut self.wall, wall => {
            wall.advance();
            wall.show_mut().take_event()
        })
    }

    pub fn next_game(&mut self) {
        with_wall!(&mut self.wall, wall => wall.show_mut().next_game());
    }

    pub fn population(&self) -> usize {
        with_wall!(&self.wall, wall => wall.show().player().board().live().population())
    }

    /// Whether the cap dimmed the last frame.
    pub fn is_capped(&self) -> bool {
        with_wall!(&self.wall, wall => wall.show().player().is_capped())
    }

    /// The game on stage, as a universe with the limits of `like`.
    pub fn universe(&self, like: &Universe) -> Result<Universe> {
        with_wall!(&self.wall, wall => {
            let player = wall.show().player();
            let rule = player.rule();
            let dying = player.board().planes()[..rule.state_bits()].to_vec();
            let cells = States::new(player.board().live().clone(), dying);
            let mut universe =
                Universe::from_states(cells, rule, player.edges().into(), like.memory_limit())?;
            universe.set_generation(player.generation());
            Ok(universe)
        })
    }
}
