//! Writing downloads, a slice of time in each frame.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use life_workbench::editor::Workbench;
use life_workbench::editor::files::{Saved, Ticket};
use life_workbench::export::Format;
use life_workbench::universe::pace::Pace;

struct Save {
    name: String,
    ticket: Arc<Ticket>,
    pace: Pace,
    work: Pin<Box<dyn Future<Output = Result<Vec<u8>>>>>,
}

#[derive(Default)]
pub struct Saver {
    saves: VecDeque<Save>,
    /// The last file, which must stay where it is until the script has copied it.
    bytes: Vec<u8>,
}

impl Saver {
    /// The name's ending gives the format. With none, it is RLE.
    pub fn start(&mut self, bench: &mut Workbench, name: &str) {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "rle"));
        let Some(format) = Format::from_extension(ending) else {
            return bench.report(Err(anyhow!("{name} must end in .rle, .cells or .mc")));
        };
        let (export, ticket) = bench.begin_save(format);
        let pace = Pace::new(Arc::new(crate::now));
        let (own_pace, own_ticket) = (pace.clone(), ticket.clone());
        let work = Box::pin(async move {
            let mut bytes = Vec::new();
            own_ticket.write(export, &own_pace, &mut bytes).await?;
            Ok(bytes)
        });
        self.saves.push_back(Save { name: format!("{stem}.{ending}"), ticket, pace, work });
    }

    /// Returns the name and the bytes of a file that has just been finished.
    pub fn work(&mut self, bench: &mut Workbench) -> Option<(String, &[u8])> {
        self.bytes = Vec::new();
        let save = self.saves.front_mut()?;
        let outcome = save.pace.poll(save.work.as_mut())?;
        let Save { name, ticket, .. } = self.saves.pop_front()?;
        let is_written = outcome.is_ok();
        let outcome = outcome.map(|bytes| self.bytes = bytes);
        bench.end_save(&ticket, outcome.map(|()| Saved::As(name.clone().into())));
        is_written.then_some((name, &self.bytes))
    }
}
