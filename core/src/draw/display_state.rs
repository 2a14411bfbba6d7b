//! What a display holds: the board as last drawn, the ages of its cells, and their colours.
//!
//! [`DisplayState::begin_frame`] brings the ages up to date, works out the frame's palette, and
//! lends them out in a [`Frame`]. The display counts as known again only when that is finished.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{PixelColor, RawData};
use embedded_graphics::primitives::Rectangle;

use super::ages::{self, Steps};
use super::change_over::ChangeOver;
use super::counts::{Tally, count_shades};
use super::effects::{Effects, Measure};
use super::frame::{Frame, Memory};
use super::hues;
use super::level::{self, Level, Meter};
use super::lighting::Lighting;
use super::palette::{self, Counts, Palette};
use super::picture::Picture;
use super::shading::{self, Motion, Planes, Shading};
use super::spectrum::Spectrum;
use super::style::{ShowColor, Style, has_shades};
use crate::board::kind::{Array, DyingPlanes, HueCount, HuePlanes, Kind, PerHue, StateCount};
use crate::board::{Board, grid::Blank};
use crate::rule::Edges;
use crate::slot::Slot;
use crate::snapshot::{EFFECTS_LEN, Reader, Writer};

/// The cells that a frame is to show.
pub(crate) struct FrameCells<'a, B> {
    pub live: &'a B,
    /// The planes that the rule uses.
    pub dying: &'a [B],
    pub states: u16,
}

/// The boards of a [`DisplayState`].
pub(crate) struct DisplayBoards<B, const AGE_BITS: usize, K: Kind> {
    pub shown: B,
    pub ages: [B; AGE_BITS],
    pub shown_dying: DyingPlanes<K, B>,
    pub hues: HuePlanes<K, B>,
}

impl<B, const AGE_BITS: usize, K: Kind> DisplayBoards<B, AGE_BITS, K> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut B> {
        let planes =
            self.ages.iter_mut().chain(self.shown_dying.as_mut()).chain(self.hues.as_mut());
        [&mut self.shown].into_iter().chain(planes)
    }
}

pub(crate) struct DisplayState<B, C, const AGE_BITS: usize, K: Kind> {
    pub boards: DisplayBoards<B, AGE_BITS, K>,
    style: Style<C>,
    /// With no spectrum, only the first is used.
    palettes: PerHue<K, Palette<C>>,
    /// Room to count a frame's shades in. Those of many hues would take too much stack.
    counts: <K::Hues as HueCount>::EachOfMany<Counts>,
    /// The colour of each hue, if there is a spectrum.
    hue_colors: <K::Hues as HueCount>::EachOfMany<Rgb888>,
    has_spectrum: bool,
    pub effects: Effects,
    /// [`Self::apply_effects`], once there are any. It is a pointer because a plain player's
    /// colours cannot be mixed, and so that such a firmware does not link it.
    apply_effects: Slot<fn(&mut Self, &FrameCells<'_, B>, Rectangle)>,
    measure: Slot<Measure<C>>,
    /// Of the last frame, if that had shades and was measured.
    level: Slot<Level>,
    memory: Memory,
    /// The display was known when the snapshot that was just restored was saved.
    was_known_when_saved: bool,
    time_has_passed: bool,
    /// The last frame was part of the way through a cross-fade.
    is_blended: bool,
    /// Hues have been passed on since the last frame.
    has_stepped: bool,
    shown_states: u16,
}

impl<B: Clone, C: Copy, const AGE_BITS: usize, K: Kind> Clone for DisplayState<B, C, AGE_BITS, K> {
    fn clone(&self) -> Self {
        let DisplayBoards { shown, ages, shown_dying, hues } = &self.boards;
        let boards = DisplayBoards {
            shown: shown.clone(),
            ages: ages.clone(),
            shown_dying: shown_dying.cloned(),
            hues: hues.cloned(),
        };
        Self {
            boards,
            palettes: self.palettes.cloned(),
            counts: Blank::BLANK,
            hue_colors: self.hue_colors.cloned(),
            effects: self.effects.clone(),
            ..*self
        }
    }
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize, K: Kind> DisplayState<B, C, AGE_BITS, K> {
    pub const BOARDS: usize = 1 + AGE_BITS + K::States::BITS + K::Hues::BITS;
    /// The bytes of a snapshot besides the boards: two flags, the count of partial refreshes, and the
    /// effects.
    pub const SNAPSHOT_LEN: usize = 2 * size_of::<bool>() + size_of::<u16>() + EFFECTS_LEN;
    const STEPS: &'static Steps = &ages::steps(AGE_BITS);

    /// What the palettes hold does not matter.
    pub const fn new(
        boards: DisplayBoards<B, AGE_BITS, K>,
        palettes: PerHue<K, Palette<C>>,
        style: Style<C>,
    ) -> Self {
        const { assert!(matches!(AGE_BITS, 0 | 2..=4), "AGE_BITS must be 0, 2, 3 or 4") };
        Self {
            boards,
            style,
            palettes,
            counts: Blank::BLANK,
            hue_colors: Blank::BLANK,
            has_spectrum: false,
            effects: Effects::NONE,
            apply_effects: Slot::Empty,
            measure: Slot::Empty,
            level: Slot::Empty,
            memory: Memory { is_known: false, partial_refreshes: 0 },
            was_known_when_saved: false,
            time_has_passed: false,
            is_blended: false,
            has_stepped: false,
            shown_states: 0,
        }
    }

    /// Makes the next frame show the cells a step older.
    pub const fn let_time_pass(&mut self) {
        self.time_has_passed = true;
        if has_shades::<C>() {
            self.effects.has_recovered = false;
        }
    }

    /// Makes the next frames fade to the board as it is now.
    pub const fn start_cross_fade(&mut self) {
        self.effects.frames_left = self.effects.frames_between;
    }

    /// Counts a frame of a cross-fade. Returns false if there was none left.
    pub const fn continue_cross_fade(&mut self) -> bool {
        if self.effects.frames_left == 0 {
            return false;
        }
        self.effects.frames_left -= 1;
        if has_shades::<C>() {
            self.effects.has_recovered = false;
        }
        true
    }

    /// Call this when the board changes. Cells that were left half faded might otherwise not be
    /// drawn again.
    pub const fn cut_cross_fade(&mut self) {
        self.effects.frames_left = 0;
        if has_shades::<C>() && self.is_blended {
            self.invalidate();
        }
    }

    pub fn begin_frame<'a>(
        &'a mut self,
        cells: FrameCells<'a, B>,
        display: Rectangle,
    ) -> Frame<'a, B, C> {
        let board = cells.live;
        if K::Hues::BITS > 0 {
            self.has_stepped = false;
        }
        self.was_known_when_saved = false;
        let has_effects = has_shades::<C>() && (!self.effects.are_none() || self.shows_hues());
        self.is_blended = has_effects && self.effects.frames_left > 0;
        if !self.is_blended {
            self.update_ages(board);
        }
        if !has_effects && !self.shows_ages() && (K::States::BITS == 0 || cells.dying.is_empty()) {
            if has_shades::<C>() {
                self.level = Slot::Empty;
            }
            return Frame::new(
                board,
                &self.style,
                None,
                &mut self.boards.shown,
                &mut self.memory,
                display,
            );
        }
        palette::load(&mut self.palettes.as_mut()[0], &self.style);
        let is_measured = has_shades::<C>() && self.measure.get().is_some();
        if (has_effects || is_measured)
            && let Slot::Full(apply_effects) = self.apply_effects
        {
            apply_effects(self, &cells, display);
        }
        let (shading, style, shown, memory, _) = self.lend(&cells, has_effects);
        Frame::new(board, style, Some(shading), shown, memory, display)
    }

    /// The parts of a frame that has shades.
    fn lend<'a>(
        &'a mut self,
        cells: &FrameCells<'a, B>,
        has_effects: bool,
    ) -> (Shading<'a, B, C>, &'a Style<C>, &'a mut B, &'a mut Memory, &'a mut [Counts]) {
        let shows_hues = has_effects && self.shows_hues();
        let planes = Planes {
            ages: if self.shows_ages() { &self.boards.ages[..] } else { &[] },
            age_steps: Self::STEPS,
            dying: cells.dying,
            shown_dying: &mut self.boards.shown_dying.as_mut()
                [..cells.dying.len().min(K::States::BITS)],
            states: cells.states,
            dying_pace: if K::States::BITS > 0 { shading::dying_pace(cells.states) } else { 0 },
            hues: if shows_hues { self.boards.hues.as_ref() } else { &[] },
        };
        let motion = if has_effects { self.effects.motion() } else { Motion::None };
        let states_cap = self.effects.lighting.get().is_some_and(Lighting::states_cap);
        let shading = Shading::new::<K>(self.palettes.as_ref(), planes, motion, states_cap);
        (shading, &self.style, &mut self.boards.shown, &mut self.memory, self.counts.as_mut())
    }

    /// A rule with another number of states gives the same planes other colours.
    pub fn note_states(&mut self, states: u16) {
        // Zero is a player that has just been made or restored.
        if self.shown_states != states && self.shown_states != 0 {
            self.invalidate();
        }
        self.shown_states = states;
    }

    pub fn shows_hues(&self) -> bool {
        K::Hues::BITS > 0 && self.has_spectrum
    }

    /// Gives the cells that may be born in the coming step their hues.
    pub fn pass_hues_on(&mut self, board: &B, edges: Edges, generation: u64) {
        if !self.shows_hues() {
            return;
        }
        hues::pass_on(board, self.boards.hues.as_mut(), edges, generation);
        // With no frame since the last step, a cell could die and be born again in a new hue
        // unseen.
        if self.has_stepped {
            self.invalidate();
        }
        self.has_stepped = true;
    }

    fn shows_ages(&self) -> bool {
        AGE_BITS > 0 && C::Raw::BITS_PER_PIXEL != 1 && self.style.shows_ages()
    }

    /// Doing this twice is the same as doing it once.
    fn update_ages(&mut self, board: &B) {
        let time_has_passed = core::mem::take(&mut self.time_has_passed);
        if self.shows_ages() {
            ages::update(&mut self.boards.ages, board, &self.boards.shown, time_has_passed);
        }
    }

    /// Drops all glow and trails. The display must already look that way, or be invalidated.
    pub fn forget_ages(&mut self) {
        self.boards.ages.iter_mut().for_each(B::clear);
    }

    /// Shows `board` as if it had always been there, with no glow and no trails.
    pub fn settle(&mut self, board: &B) {
        if has_shades::<C>() && AGE_BITS > 0 {
            self.forget_ages();
            self.boards.shown.copy_from(board);
            self.invalidate();
        }
    }

    pub const fn invalidate(&mut self) {
        self.memory.is_known = false;
        self.was_known_when_saved = false;
    }

    pub const fn trust_display(&mut self) {
        self.memory.is_known |= self.was_known_when_saved;
    }

    pub const fn style(&self) -> &Style<C> {
        &self.style
    }

    pub fn set_style(&mut self, style: Style<C>) {
        if self.style.shows_ages() && !style.shows_ages() {
            self.forget_ages();
        }
        self.style = style;
        self.invalidate();
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.board(&self.boards.shown);
        for plane in self
            .boards
            .ages
            .iter()
            .chain(self.boards.shown_dying.as_ref())
            .chain(self.boards.hues.as_ref())
        {
            out.board(plane);
        }
        // A faded or dimmed picture is not one that the next frame could be compared with.
        let is_plain = !self.is_blended && !self.has_stepped && self.effects.dimming == 0;
        out.flag(is_plain && (self.memory.is_known || self.was_known_when_saved));
        out.u16(self.memory.partial_refreshes);
        out.flag(self.time_has_passed);
        self.effects.save(out);
    }

    pub fn restore(&mut self, saved: &mut Reader<'_>)
    where
        C: ShowColor,
    {
        self.boards.iter_mut().for_each(|board| saved.board(board));
        self.was_known_when_saved = saved.flag();
        self.memory = Memory { is_known: false, partial_refreshes: saved.u16() };
        self.time_has_passed = saved.flag();
        self.effects.frames_left = 0;
        self.is_blended = false;
        // Snapshots before version 3 end without the effects.
        if saved.has(EFFECTS_LEN) {
            self.effects.restore(saved);
            self.enable_effects();
        }
    }
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind> DisplayState<B, C, AGE_BITS, K> {
    pub fn set_lighting(&mut self, lighting: Option<Lighting>) {
        if lighting != self.effects.lighting.get() {
            self.enable_effects();
            self.effects.lighting = lighting.into();
            self.invalidate();
        }
    }

    pub const fn set_frames_per_generation(&mut self, frames: u8) {
        let between = frames.saturating_sub(1);
        if between != self.effects.frames_between {
            self.enable_effects();
            self.effects.frames_between = between;
            self.cut_cross_fade();
        }
    }

    pub fn set_spectrum(&mut self, spectrum: Option<&Spectrum>) {
        let mut is_changed =
            core::mem::replace(&mut self.has_spectrum, spectrum.is_some()) != spectrum.is_some();
        if let Some(spectrum) = spectrum {
            for (hue, color) in self.hue_colors.as_mut().iter_mut().enumerate() {
                let wanted = spectrum.color(hue, 1 << K::Hues::BITS);
                is_changed |= core::mem::replace(color, wanted) != wanted;
            }
        }
        if is_changed {
            self.enable_effects();
            self.invalidate();
        }
    }

    pub fn set_change_over(&mut self, change_over: Option<ChangeOver>) {
        self.enable_effects();
        self.effects.change_over = change_over.into();
    }

    pub fn measure_frames(&mut self) {
        self.enable_effects();
        self.measure = Slot::Full(level::measure);
    }

    /// The level of the last frame, which was of `board`.
    pub fn level(&self, board: &B) -> Level {
        if let Slot::Full(level) = self.level {
            return level;
        }
        // That frame had only two colours.
        let alive = board.population() as u32;
        let mut meter = Meter::default();
        meter.add(self.style.alive.into(), alive);
        meter.add(self.style.dead.into(), board.width() as u32 * board.height() as u32 - alive);
        meter.level()
    }

    const fn enable_effects(&mut self) {
        if has_shades::<C>() {
            self.apply_effects = Slot::Full(Self::apply_effects);
        }
    }

    /// Makes a palette for each hue, on the style's background.
    fn load_hue_palettes(&mut self) {
        for (palette, &color) in self.palettes.as_mut().iter_mut().zip(self.hue_colors.as_ref()) {
            hues::load_palette(palette, color, &self.style);
        }
    }

    fn apply_effects(&mut self, cells: &FrameCells<'_, B>, display: Rectangle) {
        let shows_hues = self.shows_hues();
        if shows_hues {
            self.load_hue_palettes();
        }
        let mut of_one_hue = [Counts::BLANK];
        let measure = self.measure.get();
        let has_cap = self.effects.lighting.get().is_some_and(Lighting::has_cap);
        let (shading, style, before, _, of_hues) = self.lend(cells, true);
        of_hues.as_flattened_mut().fill(0);
        let counts = if K::Hues::BITS > 0 { of_hues } else { &mut of_one_hue };
        let ramps = shading.planes.ramps();
        let picture = Picture { board: cells.live, style, before, shading: Some(&shading) };
        let is_counted = has_cap || measure.is_some();
        let (pixels, is_whole) =
            if is_counted { count_shades(picture, display, counts) } else { (0, false) };
        let counts = if K::Hues::BITS > 0 { self.counts.as_ref() } else { &of_one_hue };
        let tally = Tally { counts, pixels, is_whole };

        let palettes =
            &mut self.palettes.as_mut()[..if shows_hues { 1 << K::Hues::BITS } else { 1 }];
        let dimming = self.effects.dimming;
        self.level = self.effects.apply(palettes, tally, ramps, measure).into();
        if self.effects.dimming != dimming {
            self.invalidate();
        }
    }
}

impl Blank for Rgb888 {
    const BLANK: Self = Self::new(0, 0, 0);
}
