//! All that the window does, with no window: actions and pointer moves in, a picture out.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use clap::ValueEnum;
use embedded_graphics::{prelude::*, primitives::Line};
use embedded_life::{Board, Edges, Pattern, Rle, patterns};

use super::keys::{Action, HELP};
use super::{game::Game, pace::Pace, view::View};
use crate::cli::{TextFormat, WindowOptions};
use crate::image::{Layout, Scene};
use crate::look::{Look, ThemeName};
use crate::world::{World, with_pattern};
use crate::{input::printable, save};

/// The longest that stepping may keep the window from answering.
const STEP_BUDGET: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Draw,
    Erase,
    Pan,
}

pub struct Workbench {
    pub game: Game,
    pub view: View,
    pub pace: Pace,
    /// Where `s` and `i` save.
    pub folder: PathBuf,
    /// Generations left before `-n` pauses.
    steps_left: Option<u64>,
    pointer: Option<Point>,
    held: Option<Tool>,
    /// The built-in pattern in hand: its place in the list, and its cells as now turned.
    stamp: Option<(usize, Pattern<'static>)>,
    /// Shown over the board until the next key or click.
    pub dialog: Option<String>,
    /// Shown in the status until the next key or click.
    notice: Option<String>,
}

impl Workbench {
    pub fn new(options: &WindowOptions, now: Instant) -> Result<Self> {
        let game =
            Game::new(World::start(&options.board, options.look.display, Edges::Wrap)?, options)?;
        let mut workbench = Self {
            view: View::new(game.size(), Look::new(&options.look), options.look.scale),
            game,
            pace: Pace::new(Duration::from_millis(options.delay.into()), now),
            folder: PathBuf::from("."),
            steps_left: options.generations,
            pointer: None,
            held: None,
            stamp: None,
            dialog: None,
            notice: None,
        };
        workbench.count_down(0);
        Ok(workbench)
    }

    /// When [`tick`](Self::tick) next has work. Life waits for a stroke to be finished.
    pub fn next_due(&self) -> Option<Instant> {
        self.pace.next_due().filter(|_| matches!(self.held, None | Some(Tool::Pan)))
    }

    /// Runs the generations that are due. Returns whether there were any.
    pub fn tick(&mut self, now: Instant) -> bool {
        if self.next_due().is_none_or(|due| due > now) {
            return false;
        }
        let start = Instant::now();
        self.game.remember();
        while self.pace.take_due(now) {
            let reseeded = self.game.step();
            self.count_down(1);
            if reseeded || start.elapsed() > STEP_BUDGET {
                break;
            }
        }
        true
    }

    pub fn act(&mut self, action: Action, now: Instant) {
        let had_dialog = self.dismiss_messages();
        let look = self.view.look();
        match action {
            Action::Pause => self.pace.toggle(now),
            Action::Step => {
                self.pace.pause();
                self.game.remember();
                self.game.step();
                self.count_down(1);
            }
            Action::StepBack => {
                self.pace.pause();
                if !self.game.back() {
                    self.notify("Nothing earlier is remembered");
                }
                self.view.follow(self.game.size());
            }
            Action::Faster => self.pace.faster(),
            Action::Slower => self.pace.slower(),
            Action::Reseed => self.game.reseed(),
            Action::Clear => {
                self.pace.pause();
                self.game.clear();
                self.view.follow(self.game.size());
            }
            Action::SwitchEdges => self.game.switch_edges(),
            Action::NextTheme => {
                let themes = ThemeName::value_variants();
                let theme_name = themes[(look.theme_name as usize + 1) % themes.len()];
                self.view.set_look(Look { theme_name, ..look });
            }
            Action::SwitchAges => self.view.set_look(Look { ages: !look.ages, ..look }),
            Action::NextStamp => self.pick_stamp(self.stamp.map_or(0, |(i, _)| i + 1)),
            Action::PreviousStamp => {
                self.pick_stamp(self.stamp.map_or(0, |(i, _)| i) + patterns::ALL.len() - 1)
            }
            Action::RotateStamp => {
                self.stamp = self.stamp.map(|(i, pattern)| (i, pattern.rotated()))
            }
            Action::FlipStamp => self.stamp = self.stamp.map(|(i, pattern)| (i, pattern.flipped())),
            Action::Cancel => self.stamp = self.stamp.filter(|_| had_dialog),
            Action::Zoom { closer } => self.view.zoom(closer, self.pointer),
            Action::Pan(direction) => {
                self.view.pan(direction * (self.view.area().size.height / 8) as i32)
            }
            Action::Fit => self.view.fit(),
            Action::SaveRle | Action::SavePng => match self.save(action == Action::SavePng) {
                Ok(path) => self.notify(&format!("Saved {}", printable(&path))),
                Err(error) => self.complain(&error),
            },
            Action::Help => self.dialog = (!had_dialog).then(|| HELP.to_owned()),
        }
    }

    /// Returns whether the picture has changed.
    pub fn point_at(&mut self, pointer: Option<Point>) -> bool {
        if let (Some(tool), Some(from), Some(to)) = (self.held, self.pointer, pointer) {
            match tool {
                Tool::Pan => self.view.pan(to - from),
                _ => self.stroke(from, to, tool),
            }
        }
        self.pointer = pointer.or(self.pointer.filter(|_| self.held.is_some()));
        self.held.is_some() || self.stamp.is_some()
    }

    pub fn press(&mut self, tool: Tool) {
        let Some(pointer) = self.pointer.filter(|&pointer| self.view.area().contains(pointer))
        else {
            return;
        };
        if self.dismiss_messages() {
            return;
        }
        match (tool, self.stamp) {
            (Tool::Pan, _) => self.held = Some(tool),
            (Tool::Erase, Some(_)) => self.stamp = None,
            (Tool::Draw, Some((_, pattern))) if self.view.visible().contains(pointer) => {
                let stamped = self.game.stamp(&pattern, self.view.cell_at(pointer));
                self.after_change(stamped);
            }
            (_, Some(_)) => {}
            (_, None) => {
                self.held = Some(tool);
                self.game.remember();
                self.stroke(pointer, pointer, tool);
            }
        }
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    pub fn paste(&mut self, text: Result<String>) {
        let loaded = text.and_then(|text| self.game.load(&Pattern::parse(&text)?));
        self.after_load(loaded.map_err(|error| error.context("cannot paste")));
    }

    pub fn open_file(&mut self, path: &Path) {
        let loaded = with_pattern(path, |pattern| self.game.load(pattern));
        self.after_load(loaded);
    }

    pub fn rle(&self) -> String {
        let player = &self.game.player;
        Rle::new(player.board(), player.rule(), player.edges(), player.generation()).to_string()
    }

    pub fn notify(&mut self, notice: &str) {
        self.notice = Some(notice.to_owned());
    }

    pub fn complain(&mut self, error: &Error) {
        self.dialog = Some(format!("{error:#}"));
    }

    pub fn title(&self) -> String {
        format!("Life - Generation {}", self.game.player.generation())
    }

    pub fn status(&self) -> String {
        let player = &self.game.player;
        let edges = if player.edges() == Edges::Wrap { "wrap" } else { "dead edges" };
        let seed = self.game.seed.map_or(String::new(), |seed| format!("  seed {seed}"));
        let (generation, population) = (player.generation(), player.board().population());
        let stamp = self.stamp.map(|(i, _)| {
            format!("{}: click to stamp, o rotates, Esc puts it down", patterns::ALL[i].name)
        });
        let remark =
            self.notice.clone().or(stamp).or(player.verdict().map(|verdict| verdict.to_string()));
        format!(
            "Generation {generation}  Population {population}  {}  {} {edges}{seed}\n{}  |  {}",
            player.rule(),
            self.game.size(),
            self.pace.describe(),
            remark.as_deref().unwrap_or("? shows the keys"),
        )
    }

    /// Brings the view's canvas up to date.
    pub fn render(&mut self) {
        self.view.draw_board(&mut self.game);
        if let (Some((_, pattern)), Some(pointer)) = (self.stamp, self.pointer) {
            self.view.draw_stamp(&self.game, &pattern, pointer);
        }
        self.view.draw_status(&self.status());
        if let Some(message) = &self.dialog {
            self.view.draw_dialog(message);
        }
    }

    /// The pointer reports only now and then, so the cells between its reports are joined up.
    fn stroke(&mut self, from: Point, to: Point, tool: Tool) {
        self.game.paint(
            Line::new(self.view.cell_at(from), self.view.cell_at(to)).points(),
            tool == Tool::Draw,
        );
    }

    fn save(&self, as_picture: bool) -> Result<PathBuf> {
        if !as_picture {
            return save::numbered(&self.folder, "rle", |out| {
                Ok(self.game.world().write_text(TextFormat::Rle, out)?)
            });
        }
        let layout =
            Layout::new(self.game.size(), self.view.look(), None, true).map_err(Error::msg)?;
        save::numbered(&self.folder, "png", |out| {
            Scene::from_player(self.game.player.clone(), layout).write_png(out)
        })
    }

    fn after_load(&mut self, loaded: Result<()>) {
        self.dismiss_messages();
        if loaded.is_ok() {
            self.pace.pause();
            self.notify("Loaded; Space runs it");
        }
        self.after_change(loaded);
    }

    fn after_change(&mut self, result: Result<()>) {
        match result {
            Ok(()) => self.view.follow(self.game.size()),
            Err(error) => self.complain(&error),
        }
    }

    fn pick_stamp(&mut self, index: usize) {
        let index = index % patterns::ALL.len();
        self.stamp = Some((index, patterns::ALL[index].pattern));
    }

    /// Returns whether a dialog was open.
    fn dismiss_messages(&mut self) -> bool {
        self.notice = None;
        self.dialog.take().is_some()
    }

    fn count_down(&mut self, steps: u64) {
        self.steps_left = self.steps_left.map(|left| left - steps);
        if self.steps_left.take_if(|left| *left == 0).is_some() {
            self.pace.pause();
        }
    }
}
