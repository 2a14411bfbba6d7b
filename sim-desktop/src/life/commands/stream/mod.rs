//! `life stream`, which plays a wall in real time: to WLED, or to standard output.

mod config_file;
mod ddp;
mod wled;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use embedded_life_wall::{Cap, Group};
use life_workbench::config::{Use, written::WALL};
use life_workbench::export::frames::Frames;
use life_workbench::panels::supply::in_amps;
use life_workbench::settings::{count::parse_count, usage_error};

use super::progress::{INTERRUPTED_STATUS, is_interrupted, watch_for_interrupts};
use crate::files::{open::fresh_seed, report, warn};
use crate::{options::StartFlags, wall_flags::WallFlags};
use config_file::ConfigFile;
use ddp::{Host, Sender};
use wled::Wled;

/// Ctrl-C and a saved config are noticed within this time.
const POLL: Duration = Duration::from_millis(100);
/// WLED goes back to its own effect after 2.5 s, so a slow wall's frame is sent again this often.
const REPEAT: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct Options {
    /// A WLED, or anything else that takes DDP; the port is 4048 [default: standard output]
    #[arg(long, value_name = "HOST[:PORT]")]
    to: Option<Host>,
    /// Stop after the first frame and this many more [default: never]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    pub start: StartFlags,
    #[command(flatten)]
    pub wall: WallFlags,
}

struct Stream<'a> {
    options: &'a Options,
    /// `None` for standard output.
    sender: Option<Sender>,
    /// Once it has been asked about its matrix.
    wled: Option<Wled>,
    seed: u64,
}

pub fn play(options: &Options) -> Result<ExitCode> {
    ensure!(
        options.to.is_some() || !io::stdout().is_terminal(),
        usage_error("frames are not text; give --to and a WLED's name, or pipe them to a program")
    );
    let sender = options.to.as_ref().map(Sender::connect).transpose()?;
    let mut stream = Stream { options, sender, wled: None, seed: fresh_seed()? };
    let mut file = ConfigFile::watch(options.wall.file.as_deref());
    let mut frames = stream.load()?;
    watch_for_interrupts()?;

    let (mut due, mut count) = (Instant::now(), 0);
    loop {
        let frame = frames.bytes();
        stream.send(&frame)?;
        if options.generations == Some(count) {
            return Ok(ExitCode::SUCCESS);
        }
        count += 1;
        // Frames keep to the clock. After a late one, the rest are not hurried, which could flash.
        due = (due + Duration::from_millis(frames.frame_ms.into())).max(Instant::now());
        frames.advance()?;
        let is_saved = stream.wait(due, &frame, &mut file);
        if is_interrupted() {
            stream.put_out(frame.len())?;
            return Ok(INTERRUPTED_STATUS.into());
        }
        if is_saved && stream.reload(&mut frames, frame.len()) {
            due = Instant::now();
        }
        // A wrong config does not cut a frame short.
        stream.wait(due, &frame, &mut ConfigFile::watch(None));
    }
}

impl Stream<'_> {
    /// Reads the flags and the file as they are now.
    fn load(&mut self) -> Result<Frames> {
        let (mut start, mut wall) = (self.options.start.clone(), self.options.wall.clone());
        wall.read(&mut start)?;
        if let Some(sender) =
            self.sender.as_ref().filter(|_| wall.config.config().display.is_none())
        {
            // What is wrong in any case is said before the network is waited for.
            wall.ensure(Use::Board)?;
            let wled = self.wled.take().map_or_else(|| Wled::ask(sender), Ok)?;
            wall.add_defaults(self.wled.insert(wled).options());
        }
        wall.warn_of_options(&start, true);
        wall.ensure(Use::Show)?;
        let (config, options) = (wall.config.config(), &wall.config.written().options);
        for (setting, _) in options
            .listed(WALL)
            .filter(|(setting, _)| matches!(setting.group, Group::Wiring | Group::Firmware))
        {
            if setting.key != "test-picture" {
                warn(format_args!(
                    "`{}` has no effect on a stream, whose frames go row by row",
                    setting.key
                ));
            }
        }
        if let Some(supply) = config
            .light()
            .supply_milliamps(config.panel())
            .filter(|_| config.milliamps == Cap::Safe)
        {
            report(format_args!(
                "The wall is kept within {}. For more light, give --milliamps what its supply can give, as in \"4 A\".",
                in_amps(supply)
            ));
        }
        Frames::new(&wall.config, self.seed)
    }

    /// Takes up the config that was saved, and returns whether it did.
    fn reload(&mut self, frames: &mut Frames, frame_len: usize) -> bool {
        let loaded = self.load().and_then(|new| {
            ensure!(
                self.sender.is_some() || new.size == frames.size,
                "the frames would change size, which their reader cannot know"
            );
            Ok(new)
        });
        match loaded {
            Ok(new) => {
                // A smaller picture would leave the rest of the old one lit.
                if let Some(sender) = self.sender.as_mut().filter(|_| new.size != frames.size) {
                    sender.send(&vec![0; frame_len]);
                }
                *frames = new;
                report("Playing the config that was saved.");
                true
            }
            Err(error) => {
                warn(format_args!("{error:#}; the wall plays on as it was"));
                false
            }
        }
    }

    fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        match &mut self.sender {
            Some(sender) => sender.send(frame),
            None => io::stdout().write_all(frame).and_then(|()| io::stdout().flush())?,
        }
        Ok(())
    }

    /// Waits until `due`, or for Ctrl-C. Returns at once, with `true`, if the config has been saved.
    fn wait(&mut self, due: Instant, frame: &[u8], file: &mut ConfigFile<'_>) -> bool {
        while !file.is_saved() {
            let left = due.saturating_duration_since(Instant::now());
            if left.is_zero() || is_interrupted() {
                return false;
            }
            thread::sleep(left.min(POLL));
            if let Some(sender) = self
                .sender
                .as_mut()
                .filter(|sender| left > POLL && sender.sent_at.elapsed() >= REPEAT)
            {
                sender.send(frame);
            }
        }
        true
    }

    fn put_out(&mut self, frame_len: usize) -> io::Result<()> {
        // A packet can be lost.
        for _ in 0..if self.sender.is_some() { 3 } else { 1 } {
            self.send(&vec![0; frame_len])?;
            thread::sleep(Duration::from_millis(20));
        }
        self.wled.iter().for_each(Wled::switch_off);
        Ok(())
    }
}
