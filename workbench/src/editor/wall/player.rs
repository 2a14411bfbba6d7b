//! Playing the wall's config in the window. Nothing here changes that config.

use std::time::Duration;

use anyhow::Result;
use embedded_graphics::prelude::Point;
use embedded_life::show::Event;
use embedded_life_plane::Census;

use crate::config::{Checked, Use};
use crate::editor::Options;
use crate::editor::board_image::BoardImage;
use crate::editor::history::{Graph, add_to_graph};
use crate::editor::messages::Messages;
use crate::editor::speed::{GOAL_BUDGET, STEP_BUDGET, Speed};
use crate::editor::view::{Shown, View};
use crate::panels::show::PreviewShow;
use crate::settings::{look::Look, size::BoardSize, start::Border};
use crate::universe::{Universe, pace::Clock};

/// A show plays on when one of these changes, and otherwise starts again.
const LIVE_KEYS: [&str; 7] =
    ["theme", "ages", "brightness", "milliamps", "delay", "frames-per-generation", "allow-flashes"];

pub(crate) struct ShowPlayer {
    /// What it plays.
    config: Option<Checked>,
    /// The act that it starts from, if one has been chosen.
    pub first_act: Option<usize>,
    /// `None` until it has had a config that can be played.
    pub show: Option<PreviewShow>,
    /// For a config that has none.
    pub seed: u64,
    /// A copy of the game that is on, to be counted and looked at.
    pub game: Universe,
    pub census: Census,
    pub graph: Graph,
    /// The length of the last game, and the record.
    last_game: Option<(u32, u32)>,
    starts: u64,
    pub speed: Speed,
    /// Frames that are being hurried through.
    pub frames_to_skip: u64,
    /// Frames left before it pauses by itself.
    frames_left: Option<u64>,
    pub view: View,
    pub pointer: Option<Point>,
    pub is_dragged: bool,
    messages: Messages,
    clock: Clock,
}

fn empty_game(size: BoardSize) -> Universe {
    Universe::from_cells(size.empty_board(), Default::default(), Border::Wrap, usize::MAX)
        .expect("a board takes any cells")
}

impl ShowPlayer {
    pub fn new(options: &Options, seed: u64, messages: Messages) -> Self {
        let (game, census) = (empty_game(BoardSize::CLASSROOM), Census::default());
        let mut player = Self {
            config: None,
            first_act: None,
            show: None,
            seed,
            view: View::new(Shown { universe: &game, census }, Look::default()),
            game,
            census,
            graph: Graph::new(),
            last_game: None,
            starts: 0,
            speed: Speed::new(Duration::ZERO),
            frames_to_skip: 0,
            frames_left: options.generations.filter(|_| options.plays_show),
            pointer: None,
            is_dragged: false,
            messages,
            clock: options.clock.clone(),
        };
        player.count_down(0);
        player
    }

    /// Plays this config from now on. One that is half typed leaves the last one playing.
    pub fn follow(&mut self, checked: &Checked) {
        if self.show.is_some() && checked.ensure(Use::Show).is_err() {
            return;
        }
        let config = checked.config();
        self.speed.set_delay(
            Duration::from_millis(config.delay.into()),
            config.frames_per_generation.into(),
        );
        self.view.look = Look { prefers_dark: self.view.look.prefers_dark, ..checked.look() };
        let before = self.config.replace(checked.clone());
        let is_same = before.is_some_and(|before| {
            before.written().without(&LIVE_KEYS) == checked.written().without(&LIVE_KEYS)
                && before.config().show_spectrum() == config.show_spectrum()
        });
        match &mut self.show {
            Some(show) if is_same => show.adjust(checked),
            _ => self.restart(),
        }
    }

    /// For when the next config is another wall's.
    pub fn stop(&mut self) {
        (self.config, self.show, self.first_act) = (None, None, None);
    }

    pub fn start_from(&mut self, act: Option<usize>) {
        self.first_act = act;
        self.restart();
    }

    fn restart(&mut self) {
        let Some(mut checked) = self.config.clone() else { return };
        if let Some(first) =
            self.first_act.filter(|first| (1..checked.written().acts.len()).contains(first))
        {
            let mut written = checked.written().clone();
            written.acts.rotate_left(first);
            checked = Checked::new(written);
        }
        // The controls say why a config cannot be played.
        self.show = PreviewShow::new(&checked, checked.config().seed.unwrap_or(self.seed)).ok();
        let of_panel = checked.config().display.map(|panel| BoardSize::on_panel(panel, 1, 1));
        self.game = empty_game(of_panel.unwrap_or(BoardSize::CLASSROOM));
        (self.last_game, self.frames_to_skip) = (None, 0);
        self.starts += 1;
        self.graph.clear();
        let outcome = self.copy_game();
        self.messages.report(outcome);
    }

    fn copy_game(&mut self) -> Result<()> {
        if let Some(show) = &self.show {
            self.game = show.universe(&self.game)?;
        }
        self.census = self.game.census();
        add_to_graph(&mut self.graph, self.game.generation(), self.census.population);
        Ok(())
    }

    pub fn shown(&self) -> Shown<'_> {
        Shown { universe: &self.game, census: self.census }
    }

    pub fn next_due(&self) -> Option<Duration> {
        self.show.as_ref()?;
        if self.frames_to_skip > 0 { Some(Duration::ZERO) } else { self.speed.next_due() }
    }

    pub fn tick(&mut self, now: Duration) {
        let end = now + if self.frames_to_skip > 0 { GOAL_BUDGET } else { STEP_BUDGET };
        while self.frames_to_skip > 0 || self.speed.take_due(now) {
            self.frames_to_skip = self.frames_to_skip.saturating_sub(1);
            self.play_frame();
            if (self.clock)() >= end {
                break;
            }
        }
    }

    fn play_frame(&mut self) {
        if let Some(Event::Ended { length, record, .. }) =
            self.show.as_mut().and_then(PreviewShow::advance)
        {
            self.last_game = Some((length, record));
        }
        let outcome = self.copy_game();
        self.messages.report(outcome);
        self.count_down(1);
    }

    fn count_down(&mut self, frames: u64) {
        self.frames_left = self.frames_left.map(|left| left.saturating_sub(frames));
        if self.frames_left.take_if(|left| *left == 0).is_some() {
            self.pause();
        }
    }

    /// Goes this many frames on, and pauses there.
    pub fn step(&mut self, frames: u64) {
        self.pause();
        if frames == 1 {
            self.play_frame();
        } else if self.show.is_some() {
            self.frames_to_skip = frames;
        }
    }

    pub fn pause(&mut self) {
        self.speed.pause();
        self.frames_to_skip = 0;
    }

    pub fn resume(&mut self) {
        self.speed.resume((self.clock)());
    }

    pub fn verdict(&self) -> Option<String> {
        let (length, record) = self.last_game?;
        Some(format!("the last game lasted {length} generations; the record is {record}"))
    }

    pub fn fit(&mut self) {
        self.view.fit(Shown { universe: &self.game, census: self.census });
    }

    pub fn point_at(&mut self, pointer: Option<Point>) {
        if let Some((before, now)) = self.pointer.zip(pointer).filter(|_| self.is_dragged) {
            self.view.pan(now - before);
        }
        self.pointer = pointer;
    }

    pub fn render(&mut self, image: &mut BoardImage) {
        let shown = Shown { universe: &self.game, census: self.census };
        self.view.update(shown);
        image.draw(shown.universe, self.starts, self.show.as_mut(), &self.view);
    }
}
