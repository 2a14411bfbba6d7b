//! What can be wrong with a config. A chip, the command line and the page all run these same checks.

use core::fmt;

use embedded_graphics::prelude::Size;
use embedded_life::board::Density;
use embedded_life::show::{Act, Span, Symmetry};

use super::acts::ActConfig;
use super::settings::Options;
use super::table::{Config, MAX_TILES};
use crate::choices::Border;
use crate::panel::{Family, Panel};

/// The most acts that a config may have.
pub const MAX_ACTS: usize = 100;
/// The most cells that a board may have.
pub const MAX_CELLS: u64 = 1 << 28;
const MAX_CHARACTERS: usize = 500;

/// Says which option something is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    /// As it is typed.
    pub name: &'static str,
    /// The index of its act, if it is an act's.
    pub act: Option<usize>,
}

impl Key {
    /// One of the config's own.
    pub const fn of_wall(name: &'static str) -> Self {
        Self { name, act: None }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.name)?;
        self.act.map_or(Ok(()), |act| write!(f, " of act {}", act + 1))
    }
}

/// Is given each problem that a check finds: which option it is about, and what is wrong.
pub type Report<'r> = &'r mut dyn FnMut(Key, fmt::Arguments<'_>);

/// Unless `$is_right`, reports a problem with `$key`.
macro_rules! require {
    ($report:ident, $is_right:expr, $key:expr, $($why:tt)+) => {
        if !$is_right {
            $report($key, format_args!($($why)+));
        }
    };
}

pub(crate) use require;

const fn key(name: &'static str) -> Key {
    Key::of_wall(name)
}

impl Config<'_> {
    /// The first option that keeps it from being played.
    #[inline(never)]
    pub fn first_problem(&self) -> Option<Key> {
        // The other checks count on the ranges.
        let mut first = self.key_out_of_range().map(key);
        if first.is_none() {
            let report: Report<'_> = &mut |key, _| first = first.or(Some(key));
            self.check_panel(report);
            self.check_show(report);
        }
        first
    }

    /// Reports what is wrong whether or not a show is played.
    pub fn check_panel(&self, report: Report<'_>) {
        let Size { width, height } = self.board();
        let cells = u64::from(width) * u64::from(height);
        require!(
            report,
            cells <= MAX_CELLS,
            key("size"),
            "{width}x{height} is past the limit of {MAX_CELLS} (2^28) cells in all"
        );
        check_rule(self.rule, key("rule"), report);
        let Some(tiles) = self.chain() else { return };
        let (panel, count) = (self.panel().size, (tiles.width * tiles.height) as usize);
        if self.panel().family() == Family::Hub75 {
            self.check_scan(report);
        }
        if self.panel().family() != Family::Max7219 {
            require!(
                report,
                count <= MAX_TILES,
                key("tiles"),
                "there are at most {MAX_TILES} tiles"
            );
            require!(
                report,
                panel.component_div(tiles).component_mul(tiles) == panel,
                key("tiles"),
                "a {}x{} panel does not divide into {}x{} tiles",
                panel.width,
                panel.height,
                tiles.width,
                tiles.height
            );
        }
        let angles = self.tile_turns.as_ref().map_or(count, |turns| turns.len());
        require!(
            report,
            angles == count || angles == 1,
            key("tile-turns"),
            "it has {angles} angles, and there are {count} tiles; give one for each, or one for all"
        );
    }

    /// Reports what else keeps its show from being played.
    pub fn check_show(&self, report: Report<'_>) {
        let (panel, board) = (self.panel(), self.board());
        require!(
            report,
            panel.placement(board).1 > 0,
            key("size"),
            "a {}x{} board does not fit the {}x{} {panel} display; for a panel of that size, set `display` to {}",
            board.width,
            board.height,
            panel.size.width,
            panel.size.height,
            Panel::new(panel.model, board.width, board.height)
        );
        require!(
            report,
            self.edges != Some(Border::Open),
            key("edges"),
            "the show needs a bounded board, with wrapping or dead edges"
        );
        require!(
            report,
            self.density.is_none_or(|share| Density::new(share).is_some()),
            key("density"),
            "it is from 0 to 1"
        );
        self.check_time(self.hold, key("hold"), report);
        self.check_time(self.change_over, key("change-over"), report);
        let acts = self.acts.count();
        require!(report, acts <= MAX_ACTS, key("act"), "a config has at most {MAX_ACTS} acts");
        require!(
            report,
            acts == 0 || self.programme.is_none(),
            key("programme"),
            "the config has acts, so make this one of them"
        );
        for (index, act) in self.acts.enumerate() {
            self.check_act(&act, index, report);
        }
    }

    fn check_act(&self, act: &ActConfig<'_>, index: usize, report: Report<'_>) {
        let key = |name| Key { name, act: Some(index) };
        let kinds = [
            ("soup", act.soup.is_some()),
            ("pattern", act.pattern.is_some()),
            ("text", act.text.is_some()),
            ("picture", act.picture.is_some()),
            ("programme", act.programme.is_some()),
        ];
        let mut kinds = kinds.into_iter().filter_map(|(name, is_given)| is_given.then_some(name));
        let kind = kinds.next().unwrap_or("soup");
        if let Some(other) = kinds.next() {
            report(key(other), format_args!("this act has `{kind}` already; start another act"));
        }
        if let Some(name) = act.key_out_of_range() {
            report(key(name), format_args!("it is out of its range"));
        }
        let Size { width, height } = self.board();
        require!(
            report,
            act.soup.is_none_or(|share| Density::new(share).is_some()),
            key("soup"),
            "it is from 0 to 1"
        );
        require!(
            report,
            act.symmetry.is_none() || kind == "soup",
            key("symmetry"),
            "only a soup has one"
        );
        let is_square_enough = act.symmetry != Some(Symmetry::QuarterTurn) || width == height;
        require!(
            report,
            is_square_enough,
            key("symmetry"),
            "it needs a square board, and this one is {width}x{height}"
        );
        require!(report, act.edges != Some(Border::Open), key("edges"), "expected wrap or dead");
        check_rule(act.rule, key("rule"), report);
        for (name, time) in
            [("opening", act.opening), ("hold", act.hold), ("change-over", act.change_over)]
        {
            self.check_time(time, key(name), report);
        }
        if let Some(text) = act.text {
            require!(
                report,
                text.chars().count() <= MAX_CHARACTERS,
                key("text"),
                "it has at most {MAX_CHARACTERS} characters"
            );
            self.check_text(text, act.glyphs, key("text"), report);
        }
        if let Some(cells) = act.pattern {
            self.check_cells(&Act::rle(cells, 1), key("pattern"), report);
        }
        if let Some(cells) = act.picture {
            self.check_cells(&Act::picture(cells), key("picture"), report);
        }
    }

    #[inline(never)]
    fn check_text(&self, text: &str, glyphs: &str, key: Key, report: Report<'_>) {
        let (act, Size { width, height }) = (Act::text_with(text, glyphs), self.board());
        if let Some(stranger) = act.missing_glyph() {
            report(
                key,
                format_args!(
                    "the font has no {stranger:?}; it has European Latin, Greek, Cyrillic, ♥, ★ and ☺"
                ),
            );
        }
        let rows = act.least_size().1;
        require!(
            report,
            rows <= height as usize,
            key,
            "a {width}x{height} board has too few rows for this text, which needs {rows}"
        );
    }

    fn check_cells(&self, act: &Option<Act<'_>>, key: Key, report: Report<'_>) {
        let Some(act) = act else {
            return report(key, format_args!("expected RLE with no header"));
        };
        let ((columns, rows), Size { width, height }) = (act.least_size(), self.board());
        require!(
            report,
            act.fits_size(width as usize, height as usize),
            key,
            "it is {columns}x{rows}, which does not fit the {width}x{height} board"
        );
    }

    /// A show counts up to 65,535 frames.
    fn check_time(&self, time: Option<Span>, key: Key, report: Report<'_>) {
        if let Some(Span::Millis(millis)) = time {
            let longest = u64::from(u16::MAX) * u64::from(self.frame_ms());
            require!(
                report,
                u64::from(millis) <= longest,
                key,
                "at this pace it is at most {} s",
                longest / 1000
            );
        }
    }
}

fn check_rule(rule: Option<&str>, key: Key, report: Report<'_>) {
    if let Some(Err(why)) = rule.map(|rule| Act::soup(Density::HALF).try_under(rule)) {
        report(key, format_args!("{why}"));
    }
}
