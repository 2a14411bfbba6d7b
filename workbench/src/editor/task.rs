//! Identifying and opening: long work that the window waits for, and that can be stopped.

use std::io::Read;

use anyhow::{Context, Result};

use super::{Dialog, Workbench};
use crate::config::{file::ReadPattern, written::Typed};
use crate::identify::survey::{DEFAULT_CELLS, DEFAULT_GENERATIONS, Findings, survey};
use crate::read::start::{self, Opened};
use crate::settings::{count::grouped, words::printable};
use crate::universe::{advice, pace::Job, pace::Pace};

pub(super) struct Task {
    job: Job<Outcome>,
    /// What is being opened, if that is the work. The job then counts per cent, and not generations.
    opening: Option<String>,
    /// The drawing's count of changes. After any other, the answer would be about the past.
    changes: u64,
}

enum Outcome {
    Identified(Dialog),
    Opened(Box<Result<Opened>>),
}

impl Task {
    pub fn progress(&self) -> String {
        match &self.opening {
            Some(name) => format!("Opening {name}, {}%", self.job.done()),
            None => format!("Identifying, {} generations ahead", grouped(self.job.done())),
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
        let selection = self.drawing.document.version.selection.filter(|_| !self.shows_wall());
        let (mut universe, subject) = match selection {
            Some(area) => (
                self.universe().part_on_plane(area).context("cannot identify the selection")?,
                format!("the {}x{} selection, alone", area.width, area.height),
            ),
            None => (self.universe().clone(), "everything".to_owned()),
        };
        let rule = universe.rule();
        if universe.population() == 0 && !rule.has_b0() {
            let place = if selection.is_some() { "in the selection" } else { "yet" };
            self.messages.notify(format!("There is nothing to identify {place}"));
            return Ok(());
        }
        let subject = format!(
            "{subject} on the {}, under {rule}, from generation {}",
            universe.space_in_words(),
            grouped(universe.generation())
        );
        universe.watch_any_border();
        let may_move = !self.shows_wall() && !rule.has_b0();
        self.start_task(None, async move |pace| {
            let findings = survey(universe, None, &pace).await;
            let offers_plane = findings.border_contact.is_some() && may_move;
            let rows =
                [vec![("Looked at", subject)], findings.rows(), cautions(&findings)].concat();
            Outcome::Identified(Dialog::Identified { rows, offers_plane })
        });
        Ok(())
    }

    /// Opens a config's file as the wall, and shows that.
    pub fn open_config(&mut self, file: impl Read, read_pattern: ReadPattern<'_>) -> Result<()> {
        self.messages.clear();
        self.wall.open_file(file, read_pattern)?;
        self.shown_wall();
        Ok(())
    }

    /// Opens cells as the drawing. While the wall is shown, a picture becomes one of its acts instead.
    pub fn open(&mut self, opened: Result<Opened>) {
        self.messages.clear();
        match opened {
            Ok(Opened { picture: Some(picture), .. }) if self.shows_wall() => {
                self.wall.add_act(Typed::of(&[("picture", &picture)]));
                self.messages.notify("Added the picture to the wall");
            }
            opened => self.shown_drawing().open(opened),
        }
    }

    /// Opens a file, or with no `name` the clipboard. A long one takes turns with the window.
    pub fn open_in_turns(&mut self, bytes: Vec<u8>, name: Option<String>) {
        self.messages.clear();
        let (mut options, output) = self.drawing.opening();
        // The clipboard is read as a paste is: under the present rule, unless it names its own.
        options.rule.take_if(|_| name.is_none());
        let default_rule =
            if name.is_none() { Some(self.drawing.universe().rule()) } else { options.rule };
        let text_limit = self.saves.max_text_bytes;
        let title = printable(name.as_deref().unwrap_or("the clipboard"));
        let failure = format!("cannot open {title}");
        self.start_task(Some(title), async move |pace| {
            let source = &mut Counted { rest: &bytes, len: bytes.len() as u64, pace: &pace };
            let opened =
                start::from_bytes_at(&pace, source, text_limit, default_rule, &options, output)
                    .await;
            let opened = opened.map(|opened| Opened { path: name.map(Into::into), ..opened });
            Outcome::Opened(Box::new(opened.context(failure)))
        });
        self.work_on_task();
    }

    fn start_task(
        &mut self,
        opening: Option<String>,
        work: impl AsyncFnOnce(Pace) -> Outcome + 'static,
    ) {
        let job = Job::new(self.clock.clone(), async move |pace| work(pace).await);
        self.task = Some(Task { job, opening, changes: self.drawing.document.changes });
    }

    /// Returns whether there was one.
    pub(super) fn stop_task(&mut self) -> bool {
        let task = self.task.take();
        if let Some(name) = task.as_ref().and_then(|task| task.opening.as_ref()) {
            self.messages.notify(format!("Stopped opening {name}"));
        }
        task.is_some()
    }

    pub(super) fn work_on_task(&mut self) {
        if self.task.as_ref().is_some_and(|task| task.changes != self.drawing.document.changes) {
            self.stop_task();
        }
        if let Some(outcome) = self.task.as_mut().and_then(|task| task.job.take_turn()) {
            self.task = None;
            match outcome {
                Outcome::Identified(answer) => self.messages.ask(answer),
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
