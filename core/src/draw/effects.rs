//! What is done to a palette before a frame is drawn: fades, and then lighting.
//!
//! This is the only drawing code that mixes colours, so it alone needs a [`ShowColor`].

use embedded_graphics::primitives::Rectangle;

use super::change_over::{ChangeOver, FULL};
use super::lighting::{Light, Lighting};
use super::palette::{Palette, Ramps, SETTLED, Shade};
use super::picture::Picture;
use super::shading::Motion;
use super::style::ShowColor;
use super::theme::Blend;
use super::view::View;
use super::word_shading::WordShading;
use crate::board::Board;
use crate::kernel::shape::WORD_BITS;
use crate::slot::Slot;
use crate::snapshot::{Reader, Writer};

#[derive(Clone, Debug)]
pub struct Effects {
    pub change_over: Slot<ChangeOver>,
    pub lighting: Slot<Lighting>,
    /// How far the cap has turned the light down, out of 65,535.
    pub dimming: u16,
    /// How many frames come between one generation and the next.
    pub frames_between: u8,
    /// How many of those are still to come, the next one included.
    pub frames_left: u8,
}

impl Effects {
    pub const NONE: Self = Self {
        change_over: Slot::Empty,
        lighting: Slot::Empty,
        dimming: 0,
        frames_between: 0,
        frames_left: 0,
    };

    pub(super) fn save(&self, out: &mut Writer<'_>) {
        Lighting::save(self.lighting.get(), out);
        out.u16(self.dimming);
        out.u8(self.frames_between);
        out.u8(self.frames_left);
    }

    /// A light or a pace that has been set wins over the saved one.
    pub(super) fn restore(&mut self, saved: &mut Reader<'_>) {
        let lighting = Lighting::restore(saved);
        self.lighting = self.lighting.get().or(lighting).into();
        self.dimming = saved.u16();
        let frames_between = saved.u8();
        if self.frames_between == 0 {
            self.frames_between = frames_between;
        }
        self.frames_left = saved.u8().min(self.frames_between);
    }

    pub(super) fn motion(&self) -> Motion<'_> {
        match &self.change_over {
            Slot::Full(change_over) => Motion::ChangeOver(change_over),
            Slot::Empty if self.frames_left > 0 => Motion::CrossFade,
            Slot::Empty => Motion::None,
        }
    }

    pub(super) fn are_none(&self) -> bool {
        matches!(self.motion(), Motion::None) && self.lighting == Slot::Empty
    }

    /// Works out the colours of the shades that are in motion, from those at rest.
    pub(super) fn mix<C: ShowColor>(&self, palettes: &mut [Palette<C>], ramps: Ramps) {
        match self.motion() {
            Motion::None => {}
            Motion::CrossFade => self.mix_cross_fade(palettes, ramps),
            Motion::ChangeOver(_) => {
                for level in 1..FULL {
                    let blend = Blend::new(level.into(), FULL.into());
                    mix(palettes, Shade::changing_over(level), [Shade::DEAD, Shade::ALIVE], blend);
                }
            }
        }
    }

    fn mix_cross_fade<C: ShowColor>(&self, palettes: &mut [Palette<C>], ramps: Ramps) {
        let frames = u32::from(self.frames_between) + 1;
        let blend = Blend::new(frames - u32::from(self.frames_left), frames);
        for is_alive in [false, true] {
            let switched = Shade::at_rest(!is_alive, ramps.first_from(!is_alive, 0));
            for step in 0..=SETTLED {
                let shade = Shade::at_rest(is_alive, step);
                let older = Shade::at_rest(is_alive, ramps.first_from(is_alive, step + 1));
                mix(palettes, shade.ageing(), [shade, older], blend);
                mix(palettes, shade.switching(), [shade, switched], blend);
            }
        }
    }

    /// `counts` is of the frame's pixels by shade, and is needed only under a cap.
    pub(super) fn light<C: ShowColor>(&mut self, palettes: &mut [Palette<C>], counts: &[Counts]) {
        let Slot::Full(lighting) = self.lighting else {
            return;
        };
        let groups = match self.motion() {
            Motion::None => 1,
            Motion::ChangeOver(_) => 2,
            Motion::CrossFade => 3,
        };
        let faintest =
            |palette: &Palette<C>| lighting.full_light(palette[Shade::ALIVE], palette[Shade::DEAD]);
        let Some(full) = palettes.iter().map(faintest).max() else { return };
        let sum_under = |light: Light| {
            let sums =
                palettes.iter().zip(counts).map(|(palette, counts)| light.sum(palette, counts));
            sums.fold(0, u32::saturating_add)
        };
        let light = lighting.dim_to_cap(full, &mut self.dimming, sum_under);
        for palette in palettes {
            for color in &mut palette[..Shade::in_use(groups)] {
                *color = light.apply(*color);
            }
            palette[Shade::GAP] = light.apply(palette[Shade::GAP]);
        }
    }
}

/// In every palette, makes `shade` a blend of two others.
fn mix<C: ShowColor>(
    palettes: &mut [Palette<C>],
    shade: Shade,
    [from, to]: [Shade; 2],
    blend: Blend,
) {
    for palette in palettes {
        palette[shade] = blend.of(palette[from].into(), palette[to].into()).into();
    }
}

/// A number of pixels for each shade of one hue.
pub(super) type Counts = [u32; Shade::COUNT];

/// Adds up how many of the pixels on `display` have each shade.
pub(super) fn count_shades<B: Board, C: ShowColor>(
    picture: Picture<'_, B, C>,
    display: Rectangle,
    counts: &mut [Counts],
) {
    let Some(view) = View::new(picture.board, picture.style, display) else {
        return;
    };
    if let Some(words) = WordShading::new(picture) {
        let counts = counts.as_flattened_mut();
        let mut entries = [0; WORD_BITS];
        for y in view.y.cells {
            let mut columns = view.x.cells.clone();
            while !columns.is_empty() {
                let entries = words.read(columns.clone(), y, &mut entries);
                entries.iter().for_each(|&entry| counts[usize::from(entry)] += 1);
                columns.start += entries.len();
            }
        }
        return;
    }
    let (columns, mut rows) = picture.cells_in(picture.rectangle(&view.x.offsets, &view.y.offsets));
    while let Some((y, height)) = rows.next_cell() {
        let mut row = columns.clone();
        while let Some((run, width)) = picture.next_run(&mut row, y) {
            let count = &mut counts[run.hue()][run.shade().index()];
            // A run is no taller than a cell, so this product overflows on no real display.
            *count = count.saturating_add(width.wrapping_mul(height));
        }
    }
}
