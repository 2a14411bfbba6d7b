//! The core's show, as a panel's firmware would play it.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::draw::Spectrum;
use embedded_life::show::{Act, Event, ShowColor};
use embedded_life::{Show, board::Density, rule::AnyRule, rule::Family};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::player::AnyCells;
use crate::settings::look::{AGE_BITS, Look};
use crate::settings::size::{BoardSize, Cells, States};
use crate::settings::{start::Programme, usage_error};
use crate::universe::{Universe, generator};

type AnyShow<C> = Show<Cells, C, AGE_BITS, AnyCells>;

/// A mono panel dissolves where a colour one fades, so the colour type matters.
enum ColorShow {
    Mono(Box<AnyShow<BinaryColor>>),
    Full(Box<AnyShow<Rgb888>>),
}

/// Does the same with a show of either colour type.
macro_rules! with_show {
    ($color_show:expr, $show:ident => $action:expr) => {
        match $color_show {
            ColorShow::Mono($show) => $action,
            ColorShow::Full($show) => $action,
        }
    };
}

pub struct PreviewShow {
    show: ColorShow,
    rng: Xoshiro128PlusPlus,
    size: BoardSize,
    pub seed: u64,
    /// For acts that name none.
    pub rule: AnyRule,
}

/// What a show plays.
#[derive(Clone, Copy)]
pub struct ShowPlan {
    pub programme: Programme,
    /// For plain soups.
    pub density: Option<Density>,
    pub seed: u64,
}

impl PreviewShow {
    /// A show with the board, rule and edges of `start`.
    pub fn new(start: &Universe, look: Look, plan: ShowPlan) -> Result<Self> {
        let mut rng = generator(plan.seed);
        let show = if look.panel.is_some_and(|panel| panel.is_mono()) {
            ColorShow::Mono(plan.start(start, look, &mut rng)?)
        } else {
            ColorShow::Full(plan.start(start, look, &mut rng)?)
        };
        Ok(Self { show, rng, size: start.home_size(), seed: plan.seed, rule: start.rule() })
    }

    /// Places the board as [`Look::style`] does.
    pub fn arrange(&mut self, look: Look, corner: Point, pitch: u32) {
        with_show!(&mut self.show, show => {
            show.set_style(look.style(self.size, corner, pitch));
            show.set_lighting(look.lighting());
        });
    }

    pub fn draw(&mut self, display: &mut SimulatorDisplay<Rgb888>) {
        let area = display.bounding_box();
        let Ok(()) = with_show!(&mut self.show, show => {
            show.begin_frame(area, &mut self.rng).draw(&mut display.color_converted())
        });
    }

    pub fn advance(&mut self) -> Option<Event> {
        with_show!(&mut self.show, show => {
            show.advance(&mut self.rng);
            show.take_event()
        })
    }

    pub fn next_game(&mut self) {
        with_show!(&mut self.show, show => show.next_game());
    }

    /// The game on stage, as a universe with the limits of `like`.
    pub fn universe(&self, like: &Universe) -> Result<Universe> {
        with_show!(&self.show, show => {
            let player = show.player();
            let rule = player.rule();
            let cells = States::new(player.board().live().clone(), player.board().planes()[..rule.state_bits()].to_vec());
            let mut universe = Universe::from_states(cells, rule, player.edges().into(), like.memory_limit())?;
            universe.set_generation(player.generation());
            Ok(universe)
        })
    }
}

impl ShowPlan {
    /// A programme must live as long as the program, so each is made only once.
    fn acts(self) -> &'static [Act] {
        type Made = (Programme, Option<Density>, &'static [Act]);
        static MADE: Mutex<Vec<Made>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(.., acts)) =
            made.iter().find(|made| (made.0, made.1) == (self.programme, self.density))
        {
            return acts;
        }
        let acts = match (self.programme, self.density) {
            (Programme::Soups, Some(density)) => vec![Act::soup(density)].leak(),
            (programme, _) => programme.acts(),
        };
        made.push((self.programme, self.density, acts));
        acts
    }

    /// A show on the board of `start`, with its rule and edges, whose first game has begun.
    pub(super) fn start<C: ShowColor>(
        self,
        start: &Universe,
        look: Look,
        rng: &mut Xoshiro128PlusPlus,
    ) -> Result<Box<AnyShow<C>>> {
        let Some(edges) = start.border().edges() else {
            return Err(usage_error("the show needs a bounded board, with wrapping or dead edges"));
        };
        let size = start.home_size();
        let mut show =
            Box::new(AnyShow::from_fn(|| size.empty_board(), look.style(size, Point::zero(), 1)));
        show.set_programme(self.acts())?;
        if start.inherits_colour() {
            show.set_spectrum(Some(&Spectrum::RAINBOW));
        }
        show.set_rule(start.rule())?;
        show.set_edges(edges);
        show.set_lighting(look.lighting());
        // An empty frame puts the first game on the board.
        drop(show.begin_frame(Default::default(), rng));
        Ok(show)
    }
}
