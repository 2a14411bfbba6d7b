//! Identifying: long work that the window waits for, and that can be stopped.

use std::pin::Pin;

use anyhow::{Context, Result};

use super::{Dialog, Workbench};
use crate::identify::survey::{DEFAULT_CELLS, DEFAULT_GENERATIONS, Findings, survey};
use crate::settings::count::grouped;
use crate::universe::{advice, pace::Pace};

pub(super) struct Task {
    pub pace: Pace,
    /// The document's count of changes. After any other, the answer would be about the past.
    changes: u64,
    work: Pin<Box<dyn Future<Output = Dialog>>>,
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
            Dialog::Identified { rows, offers_plane }
        };
        self.task = Some(Task { pace, changes: self.document.changes, work: Box::pin(work) });
        Ok(())
    }

    pub(super) fn work_on_task(&mut self) {
        self.task.take_if(|task| task.changes != self.document.changes);
        if let Some(Task { pace, work, .. }) = &mut self.task
            && let Some(answer) = pace.poll(work.as_mut())
        {
            self.task = None;
            self.dialog = Some(answer);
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
