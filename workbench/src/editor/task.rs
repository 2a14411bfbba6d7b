//! Long work that the window waits for, and that can be stopped.

use std::pin::Pin;

use anyhow::{Context, Result};

use super::{Dialog, Workbench};
use crate::identify::survey::survey;
use crate::universe::pace::Pace;

/// Identifying, whose answer is a dialog.
pub(super) struct Task {
    pub pace: Pace,
    work: Pin<Box<dyn Future<Output = Dialog>>>,
}

impl Workbench {
    /// Looks at the selection by itself on the plane, or else at everything.
    pub(super) fn identify(&mut self) -> Result<()> {
        self.pause();
        let universe = match self.document.sheet.selection {
            Some(area) => {
                self.universe().part_on_plane(area).context("cannot identify the selection")?
            }
            None => self.universe().clone(),
        };
        let pace = Pace::new(self.clock.clone());
        let own_pace = pace.clone();
        let work = async move {
            let findings = survey(universe, None, &own_pace).await;
            Dialog::Identified(findings.rows())
        };
        self.task = Some(Task { pace, work: Box::pin(work) });
        Ok(())
    }

    pub(super) fn work_on_task(&mut self) {
        if let Some(Task { pace, work }) = &mut self.task
            && let Some(answer) = pace.poll(work.as_mut())
        {
            self.task = None;
            self.dialog = Some(answer);
        }
    }
}
