//! Keeping the drawing in the browser's storage, as soon as it is edited.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::editor::Editor;
use super::sharing::pattern_field;
use crate::config::Checked;
use crate::config::link::{Field, Link, field};
use crate::settings::look::Look;
use crate::storage::{Edit, Entry, Versions};

const MAX_KEPT_BYTES: usize = 1 << 20;
const RUNNING_INTERVAL: Duration = Duration::from_secs(1);
/// The longest that a drawing is run for, to bring it back to where it was left.
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Keeper {
    pub versions: Versions,
    /// How the present version is shown. With no version, the fields of a board that has been emptied.
    pub playing: Option<Vec<Field>>,
    noted_at: Duration,
    /// The number of the drawing that the present version is of.
    number: Option<u64>,
    /// The key that each edit was stored under.
    keys: HashMap<u64, String>,
    /// That drawing at its greatest population, which is kept if it is wholly erased.
    fullest: Option<(u128, Entry)>,
    /// The edits that could not be kept, by the drawing's number.
    failed: HashMap<u64, u64>,
}

impl Keeper {
    pub fn new(versions: Versions) -> Self {
        let (keys, failed) = Default::default();
        Self {
            versions,
            playing: None,
            noted_at: Duration::ZERO,
            number: None,
            keys,
            fullest: None,
            failed,
        }
    }

    fn store(&mut self, number: u64, population: u128, entry: Entry, edit: Edit) -> bool {
        let is_same = self.number == Some(number);
        if !self
            .versions
            .store(&entry, if edit == Edit::Stroke && !is_same { Edit::FirstStroke } else { edit })
        {
            return false;
        }
        self.number = Some(number);
        self.fullest.take_if(|fullest| !is_same || edit != Edit::Stroke || population >= fullest.0);
        self.fullest.get_or_insert((population, entry));
        true
    }

    /// The last strokes of an eraser have left a few cells in the list, where the drawing should be.
    fn leave_erased(&mut self, edit: Edit) {
        let present = self.versions.key().and_then(|key| Entry::read(&*self.versions.storage, key));
        if let Some((_, fullest)) = self.fullest.take().filter(|_| edit == Edit::Stroke)
            && present.is_some_and(|present| present.cells != fullest.cells)
        {
            self.versions.store(&fullest, Edit::Stroke);
        }
        self.versions.go_on_to(None, if edit == Edit::Stroke { Edit::Other } else { edit });
        self.number = None;
    }
}

impl Editor {
    /// Whether leaving the page would lose a drawing.
    pub(crate) fn is_unkept(&self) -> bool {
        self.keeper
            .as_ref()
            .is_some_and(|keeper| keeper.failed.values().any(|&edit| !self.is_saved(edit)))
    }

    /// Stores the cells as this edit has left them.
    pub(crate) fn keep(&mut self, edit: Edit) {
        let playing = self.playing();
        let Some(keeper) = &mut self.keeper else { return };
        let drawn = self.document.history.run_origin().unwrap_or(self.document.universe());
        let Some(drawing) = self.document.version.drawing else {
            if self.document.census.population == 0 {
                keeper.leave_erased(edit);
                keeper.playing = pattern_field(drawn, MAX_KEPT_BYTES)
                    .map(|cells| [vec![cells], playing].concat());
            }
            return;
        };
        let kept =
            keeper.keys.get(&drawing.edit).filter(|key| keeper.versions.storage.get(key).is_some());
        let problem = if let Some(key) = kept {
            keeper.versions.go_on_to(Some(key.clone()), edit);
            keeper.number = Some(drawing.number);
            None
        } else if let Some(cells) = pattern_field(drawn, MAX_KEPT_BYTES) {
            let entry = Entry { cells: vec![cells], playing: playing.clone(), ..Entry::default() };
            let is_stored = keeper.store(drawing.number, drawn.population(), entry, edit);
            (!is_stored).then_some("its storage is full or switched off. Save it as a file, or make room under File, Your drawings")
        } else {
            Some("it has more than 1 MiB of text. Save it as a file")
        };
        match problem {
            Some(problem) if keeper.failed.insert(drawing.number, drawing.edit).is_none() => {
                self.messages.refuse(format!("This browser cannot keep your drawing: {problem}"));
            }
            Some(_) => {}
            None => {
                keeper.failed.remove(&drawing.number);
                keeper.keys.extend(keeper.versions.key().map(|key| (drawing.edit, key.to_owned())));
                keeper.playing = Some(playing);
            }
        }
    }

    /// Notes how the kept drawing is shown now, and how far it has run. While it runs, that is
    /// done only now and then, unless it `is_urgent`.
    pub(crate) fn note_playing(&mut self, is_urgent: bool) {
        let (playing, now) = (self.playing(), (self.clock)());
        if let (Some(keeper), Some(drawing)) = (&mut self.keeper, self.document.version.drawing)
            && (is_urgent || !self.speed.is_running() || now >= keeper.noted_at + RUNNING_INTERVAL)
            && keeper
                .keys
                .get(&drawing.edit)
                .is_some_and(|key| Some(&**key) == keeper.versions.key())
        {
            (keeper.playing, keeper.noted_at) = (Some(playing), now);
        }
    }

    fn playing(&self) -> Vec<Field> {
        let start = self.document.history.run_start().unwrap_or(self.universe().generation());
        let reached = self.goal.map_or(self.universe().generation(), |goal| goal.to_keep);
        [self.look_fields(), vec![field("n", reached.saturating_sub(start))]].concat()
    }

    /// Opens cells as they were drawn, and runs them as far as they had been. `key` is their entry's.
    pub(crate) fn open_kept(&mut self, key: Option<&str>, fields: &[Field]) -> Result<()> {
        let mut link = Link::parse(fields)?;
        link.written.options.set("memory", self.document.start.memory);
        let opened = link.open(0)?;
        let goal = opened.universe.generation_after(link.generations.unwrap_or(0))?;
        self.finish_editing();
        self.view.look =
            Look { prefers_dark: self.view.look.prefers_dark, ..Checked::new(link.written).look() };
        self.document.set_inheriting(opened.universe.inherits_colour());
        self.open(Ok(opened));
        self.document.mark_as_drawn(false);
        if let Some(keeper) = &mut self.keeper {
            keeper.playing = Some(fields.to_vec()).filter(|_| key.is_none());
            keeper.fullest = None;
            if let Some((key, drawing)) = key.zip(self.document.version.drawing) {
                keeper.versions.open(key);
                keeper.keys.insert(drawing.edit, key.to_owned());
            }
        }
        let start =
            if link.generations > Some(0) { "; Start shows it as it was drawn" } else { "" };
        self.messages.notify(format!("This is the drawing that you left{start}"));
        self.resume_at(goal, PATIENCE);
        Ok(())
    }
}
