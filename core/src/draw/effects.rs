//! What is done to a palette before a frame is drawn: fades, and then lighting.
//!
//! This is the only drawing code that mixes colours, so it alone needs a [`ShowColor`].

use embedded_graphics::primitives::Rectangle;

use super::change_over::{ChangeOver, FULL};
use super::lighting::Lighting;
use super::palette::{Palette, Ramps, SETTLED, Shade};
use super::picture::Picture;
use super::shading::Motion;
use super::style::ShowColor;
use super::theme::blend;
use super::view::View;
use crate::board::Board;
use crate::slot::Slot;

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
    pub(super) fn mix<C: ShowColor>(&self, palette: &mut Palette<C>, ramps: Ramps) {
        match self.motion() {
            Motion::None => {}
            Motion::CrossFade => self.mix_cross_fade(palette, ramps),
            Motion::ChangeOver(_) => {
                let dead = palette[Shade::DEAD].into();
                let alive = palette[Shade::ALIVE].into();
                for level in 1..FULL {
                    palette[Shade::changing_over(level)] =
                        blend(dead, alive, level.into(), FULL.into()).into();
                }
            }
        }
    }

    fn mix_cross_fade<C: ShowColor>(&self, palette: &mut Palette<C>, ramps: Ramps) {
        let frames = usize::from(self.frames_between) + 1;
        let done = frames - usize::from(self.frames_left);
        let part_way = |from: C, to: C| C::from(blend(from.into(), to.into(), done, frames));
        for step in 0..=SETTLED {
            for is_alive in [false, true] {
                let shade = Shade::at_rest(is_alive, step);
                let older = palette[Shade::at_rest(is_alive, ramps.first_from(is_alive, step + 1))];
                let switched = palette[Shade::at_rest(!is_alive, ramps.first_from(!is_alive, 0))];
                palette[shade.ageing()] = part_way(palette[shade], older);
                palette[shade.switching()] = part_way(palette[shade], switched);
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
        let colors = palettes.iter().flat_map(|palette| &palette.0).copied();
        let pixels =
            colors.zip(counts.as_flattened().iter().copied()).filter(|&(_, count)| count > 0);
        let light = lighting.dim_to_cap(full, &mut self.dimming, pixels);
        for palette in palettes {
            for color in &mut palette.0[..Shade::in_use(groups)] {
                *color = light.apply(*color);
            }
            palette[Shade::GAP] = light.apply(palette[Shade::GAP]);
        }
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
