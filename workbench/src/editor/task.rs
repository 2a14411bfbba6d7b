//! Identifying and opening: long work that the window waits for, and that can be stopped.

use std::io::Read;
use std::pin::Pin;

use anyhow::{Context, Result};

use super::{Dialog, Workbench};
use crate::identify::survey::{DEFAULT_CELLS, DEFAULT_GENERATIONS, Findings, survey};
use crate::read::start::{self, Opened};
use crate::settings::{count::grouped, words::printable};
use crate::universe::{advice, pace::Pace};

pub(super) struct Task {
    pace: Pace,
    /// What is being opened, if that is the work. The pace then counts per cent, and not generations.
    opening: Option<String>,
    /// The document's count of changes. After any other, the answer would be about the past.
    changes: u64,
    work: Pin<Box<dyn Future<Output = Outcome>>>,
}

enum Outcome {
    Identified(Dialog),
    Opened(Box<Result<Opened>>),
}

impl Task {
    pub fn progress(&self) -> String {
        match &self.opening {
            Some(name) => format!("Opening {name}, {}%", self.pace.done()),
            None => format!("Identifying, {} generations ahead", grouped(self.pace.done())),
        }
    }
}

/// A file's bytes, which tell a pace how many per cent of them have been read.
struct Counted<'a> {
    rest: &'a [u8],
    len: u64,
    pace: &'a Pace,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.pace.set_done(100 * (self.len - self.rest.len() as u64) / self.len.max(1));
        self.rest.read(buffer)
    }
}

impl Workbench {
    /// Looks at the selection by itself on the plane, or else at everything.
    pub(super) fn identify(&mut self) -> Result<()> {
        self.pause();
        let (mut universe, subject) = match self.document.version.selection {
            Some(area) => (
                self.universe().part_on_plane(area).context("cannot identify the selection")?,
                format!("the {}x{} selection, alone", area.width, area.height),
            ),
            None => (self.universe().clone(), "everything".to_owned()),
        };
        let rule = universe.rule();
        if universe.population() == 0 && !rule.has_b0() {
            let place =
                if self.document.version.selection.is_some() { "in the selection" } else { "yet" };
            self.notify(format!("There is nothing to identify {place}"));
            return Ok(());
        }
        let subject = format!(
            "{subject} on the {}, under {rule}, from generation {}",
            universe.space_in_words(),
            grouped(universe.generation())
        );
        universe.watch_any_border();
        let pace = Pace::new(self.clock.clone());
        let own_pace = pace.clone();
        let work = async move {
            let findings = survey(universe, None, &own_pace).await;
            let offers_plane = findings.border_contact.is_some() && !rule.has_b0();
            let rows =
                [vec![("Looked at", subject)], findings.rows(), cautions(&findings)].concat();
            Outcome::Identified(Dialog::Identified { rows, offers_plane })
        };
        self.task = Some(Task {
            pace,
            opening: None,
            changes: self.document.changes,
            work: Box::pin(work),
        });
        Ok(())
    }

    /// Opens a file, or with no `name` the clipboard. A long one takes turns with the window.
    pub fn open_in_turns(&mut self, bytes: Vec<u8>, name: Option<String>) {
        let (options, output) = self.opening();
        let text_limit = self.files.max_text_bytes;
        let title = printable(name.as_deref().unwrap_or("the clipboard"));
        let failure = format!("cannot open {title}");
        let pace = Pace::new(self.clock.clone());
        let own_pace = pace.clone();
        let work = async move {
            let source = Counted { rest: &bytes, len: bytes.len() as u64, pace: &own_pace };
            let opened =
                start::from_bytes_at(&own_pace, source, text_limit, options.rule, &options, output)
                    .await;
            let opened = opened.map(|opened| Opened { path: name.map(Into::into), ..opened });
            Outcome::Opened(Box::new(opened.context(failure)))
        };
        self.task = Some(Task {
            pace,
            opening: Some(title),
            changes: self.document.changes,
            work: Box::pin(work),
        });
        self.work_on_task();
    }

    /// Returns whether there was one.
    pub(super) fn stop_task(&mut self) -> bool {
        let task = self.task.take();
        if let Some(name) = task.as_ref().and_then(|task| task.opening.as_ref()) {
            self.notify(format!("Stopped opening {name}"));
        }
        task.is_some()
    }

    pub(super) fn work_on_task(&mut self) {
        if self.task.as_ref().is_some_and(|task| task.changes != self.document.changes) {
            self.stop_task();
        }
        if let Some(Task { pace, work, .. }) = &mut self.task
            && let Some(outcome) = pace.poll(work.as_mut())
        {
            self.task = None;
            match outcome {
                Outcome::Identified(answer) => self.dialog = Some(answer),
                Outcome::Opened(opened) => self.open(*opened),
            }
        }
    }
}

/// Why the findings may not be the whole story.
fn cautions(findings: &Findings) -> Vec<(&'static str, String)> {
    let border = findings.border_contact.map(|contact| {
        let generation = grouped(contact.generation);
        format!("it is at the border at generation {generation}, and from then on may differ from the unbounded plane")
    });
    let default_limit =
        |limit| format!("Identify stops after {limit}; `life info -n` looks further");
    let limit = match (&findings.limit, findings.kind) {
        (Some(error), _) => Some(advice::in_window(error)),
        (None, Some(_)) => None,
        _ if findings.is_out_of_cells => {
            Some(default_limit(format!("looking at {} cells in all", grouped(DEFAULT_CELLS))))
        }
        _ => Some(default_limit(format!("{} generations", grouped(DEFAULT_GENERATIONS)))),
    };
    Vec::from_iter(
        border.map(|text| ("Border", text)).into_iter().chain(limit.map(|text| ("Limit", text))),
    )
}
