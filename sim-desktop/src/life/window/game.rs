//! The board in play, and everything that changes it. Each change can be taken back.

use anyhow::Result;
use embedded_graphics::prelude::Point;
use embedded_life::{Board, Edges, Pattern};

use super::history::History;
use crate::cli::{BoardOptions, WindowOptions};
use crate::look::{DesktopPlayer, Look};
use crate::panel::Panel;
use crate::size::BoardSize;
use crate::world::{World, fresh_seed, generator};

pub struct Game {
    pub player: DesktopPlayer,
    pub seed: Option<u64>,
    next_seed: u64,
    history: History,
    reseeds: bool,
    flags: BoardOptions,
    panel: Option<Panel>,
}

impl Game {
    pub fn new(world: World, options: &WindowOptions) -> Result<Self> {
        let next_seed = match world.seed {
            Some(seed) => seed.wrapping_add(1),
            None => options.board.seed.map_or_else(fresh_seed, Ok)?,
        };
        let mut game = Self {
            seed: world.seed,
            player: world.into_player(Look::new(&options.look).colors()),
            next_seed,
            history: History::default(),
            reseeds: options.reseed,
            flags: options.board.clone(),
            panel: options.look.display,
        };
        game.configure_player();
        Ok(game)
    }

    pub fn size(&self) -> BoardSize {
        BoardSize::of(self.player.board())
    }

    pub fn world(&self) -> World {
        let Self { player, seed, .. } = self;
        World {
            board: player.board().clone(),
            rule: player.rule(),
            edges: player.edges(),
            generation: player.generation(),
            seed: *seed,
        }
    }

    /// Sets a point to come back to. Call it before a run of [`step`](Self::step)s or a stroke.
    pub fn remember(&mut self) {
        self.history.remember(self.world());
    }

    /// Returns whether the player reseeded. If so, call `remember` before stepping again.
    pub fn step(&mut self) -> bool {
        let reseeds = self.reseeds && self.player.verdict().is_some();
        self.player.advance(&mut generator(self.next_seed));
        self.history.count_step();
        if reseeds {
            self.take_seed();
        }
        reseeds
    }

    /// Returns whether there was anywhere to go back to.
    pub fn back(&mut self) -> bool {
        self.history.back().map(|world| self.restore(world)).is_some()
    }

    pub fn reseed(&mut self) {
        self.remember();
        self.player.reseed(&mut generator(self.next_seed));
        self.take_seed();
    }

    pub fn clear(&mut self) {
        // A new player, so that the old cells leave no trails.
        self.replace(World {
            board: self.size().empty_board(),
            generation: 0,
            seed: None,
            ..self.world()
        });
    }

    pub fn switch_edges(&mut self) {
        self.remember();
        self.player.set_edges(if self.player.edges() == Edges::Wrap {
            Edges::Dead
        } else {
            Edges::Wrap
        });
    }

    /// Sets those of `cells` that lie on the board.
    pub fn paint(&mut self, cells: impl Iterator<Item = Point>, alive: bool) {
        let size = self.size();
        for cell in cells.filter(|cell| {
            cell.x >= 0 && cell.y >= 0 && size.holds(cell.x as usize + 1, cell.y as usize + 1)
        }) {
            // An edited board no longer follows from its seed.
            self.seed = None;
            self.player.board_mut().set(cell.x as usize, cell.y as usize, alive);
        }
    }

    /// Where a stamp held at `cell` starts: it wraps round a torus, and stops at a dead edge.
    pub fn stamp_corner(&self, pattern: &Pattern<'_>, cell: Point) -> (usize, usize) {
        let along = |centre: i32, len: usize, side: usize| {
            let start = centre - len as i32 / 2;
            match self.player.edges() {
                Edges::Wrap => start.rem_euclid(side as i32) as usize,
                _ => start.clamp(0, side.saturating_sub(len) as i32) as usize,
            }
        };
        let board = self.player.board();
        (
            along(cell.x, pattern.width(), board.width()),
            along(cell.y, pattern.height(), board.height()),
        )
    }

    pub fn stamp(&mut self, pattern: &Pattern<'_>, cell: Point) -> Result<()> {
        let (mut world, (x, y)) = (self.world(), self.stamp_corner(pattern, cell));
        pattern.place(&mut world.board, x, y)?;
        self.replace(World { seed: None, ..world });
        Ok(())
    }

    /// Swaps the board for a pattern. It keeps its size unless the pattern names or needs another.
    pub fn load(&mut self, pattern: &Pattern<'_>) -> Result<()> {
        let fits =
            pattern.bounds().is_none() && self.size().holds(pattern.width(), pattern.height());
        let flags = BoardOptions {
            size: self.flags.size.or(fits.then(|| self.size())),
            edges: None,
            ..self.flags.clone()
        };
        self.replace(World::from_pattern(pattern, &flags, self.panel, self.player.edges())?);
        Ok(())
    }

    fn replace(&mut self, world: World) {
        self.remember();
        self.restore(world);
    }

    /// The new player has no style yet; the view gives it one.
    fn restore(&mut self, world: World) {
        self.seed = world.seed;
        self.player = world.into_player(embedded_life::Theme::MONO.style());
        self.configure_player();
    }

    fn configure_player(&mut self) {
        self.player.set_reseeding(self.reseeds);
        self.player.set_density(self.flags.density.unwrap_or_default());
    }

    fn take_seed(&mut self) {
        self.seed = Some(self.next_seed);
        self.next_seed = self.next_seed.wrapping_add(1);
    }
}
