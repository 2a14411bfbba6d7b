//! What is done to a palette before a frame is drawn: fades, and then lighting.
//!
//! This is the only drawing code that mixes colours, so it alone needs a [`ShowColor`].

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::RgbColor;

use super::change_over::{ChangeOver, FULL};
use super::counts::Tally;
use super::gamma::{light_of, value_of};
use super::level::Level;
use super::light::{Light, apply_duty};
use super::lighting::Lighting;
use super::palette::{Counts, Palette, Ramps, SETTLED, Shade, Shades};
use super::shading::Motion;
use super::style::ShowColor;
use super::theme::Blend;
use crate::slot::Slot;
use crate::snapshot::{Reader, Writer};

/// How much of the light that the cap has taken comes back in a frame, out of 65,535.
const RECOVERY: u16 = u16::MAX / 100;

/// [`measure`](super::level::measure). It is a pointer, so that only a firmware that asks for the
/// level of its frames links it.
pub(super) type Measure<C> =
    fn((&[Palette<C>], &[Counts]), usize, Option<(Lighting, u32)>) -> Level;

#[derive(Clone, Debug)]
pub struct Effects {
    pub change_over: Slot<ChangeOver>,
    pub lighting: Slot<Lighting>,
    /// How far the cap has turned the light down, out of 65,535.
    pub dimming: u16,
    /// The light has come back as far as it may until time passes. So a picture that is drawn again
    /// is the same picture.
    pub has_recovered: bool,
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
        has_recovered: false,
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
        self.has_recovered = false;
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

    /// Makes the palettes what is sent, and gives the frame's level if there is a way to `measure` it.
    /// The pixels need to have been counted only for that, and under a cap.
    pub(super) fn apply<C: ShowColor>(
        &mut self,
        palettes: &mut [Palette<C>],
        tally: Tally<'_>,
        ramps: Ramps,
        measure: Option<Measure<C>>,
    ) -> Option<Level> {
        let (groups, live_shades) = match self.motion() {
            Motion::None => (1, Shades::LIVE),
            Motion::ChangeOver(_) => (2, Shades::LIVE_IN_CHANGE_OVER),
            Motion::CrossFade => {
                (3, Shades::live_in_cross_fade(self.frames_left <= self.frames_between / 2))
            }
        };
        let shades = Shade::in_use(groups);
        let Tally { counts, pixels, .. } = tally;
        let Slot::Full(lighting) = self.lighting else {
            self.mix(palettes, tally, ramps);
            return measure.map(|measure| measure((palettes, counts), shades, None));
        };
        if !core::mem::replace(&mut self.has_recovered, true) {
            self.dimming = self.dimming.saturating_sub(RECOVERY);
        }
        let mut light = Light::new::<C>(lighting, pixels, live_shades);
        light.choose_background(palettes);
        self.mix(palettes, tally, ramps);
        light.dim_to_cap(&mut self.dimming, |light| {
            let sums = palettes.iter().zip(counts).map(|pair| light.sum(pair, shades));
            sums.fold(0, u32::saturating_add)
        });
        light.shine_on(palettes, tally, shades);
        let level = measure.map(|measure| {
            let leds = (!lighting.is_for_screen).then(|| (lighting, light.white(pixels)));
            measure((palettes, counts), shades, leds)
        });
        apply_duty(lighting, palettes, shades);
        level
    }

    /// Works out the colours of the shades that are in motion, from those at rest.
    fn mix<C: ShowColor>(&self, palettes: &mut [Palette<C>], tally: Tally<'_>, ramps: Ramps) {
        match self.motion() {
            Motion::None => {}
            Motion::CrossFade => self.mix_cross_fade(palettes, tally, ramps),
            Motion::ChangeOver(_) => mix_change_over(palettes),
        }
    }

    fn mix_cross_fade<C: ShowColor>(
        &self,
        palettes: &mut [Palette<C>],
        tally: Tally<'_>,
        ramps: Ramps,
    ) {
        let frames = u32::from(self.frames_between) + 1;
        let progress = 256 * (frames - u32::from(self.frames_left)) / frames;
        for is_alive in [false, true] {
            let switched = Shade::at_rest(!is_alive, ramps.first_from(!is_alive, 0));
            for step in 0..=SETTLED {
                let shade = Shade::at_rest(is_alive, step);
                let older = Shade::at_rest(is_alive, ramps.first_from(is_alive, step + 1));
                for (mixed, to) in [(shade.ageing(), older), (shade.switching(), switched)] {
                    for (palette, counts) in palettes.iter_mut().zip(tally.counts) {
                        if counts[mixed] > 0 || !tally.is_whole {
                            palette[mixed] = mix_light(palette[shade], palette[to], progress);
                        }
                    }
                }
            }
        }
    }
}

/// In a change-over, cells all go the same way, so each takes steps that look even.
fn mix_change_over<C: ShowColor>(palettes: &mut [Palette<C>]) {
    for level in 1..FULL {
        let blend = Blend::new(level.into(), FULL.into());
        for palette in &mut *palettes {
            let color = blend.of(palette[Shade::DEAD].into(), palette[Shade::ALIVE].into());
            palette[Shade::changing_over(level)] = color.into();
        }
    }
}

/// The colour whose light is `progress` 256ths of the way between two others'.
///
/// In a cross-fade, some cells brighten while others darken. Were their values mixed, and not their
/// light, the whole picture would dip half-way through every generation.
fn mix_light<C: ShowColor>(from: C, to: C, progress: u32) -> C {
    let (from, to): (Rgb888, Rgb888) = (from.into(), to.into());
    let mix = |from: u8, to: u8| {
        if from == to {
            return from;
        }
        value_of(((light_of(from) * (256 - progress) + light_of(to) * progress) >> 8) as u16)
    };
    Rgb888::new(mix(from.r(), to.r()), mix(from.g(), to.g()), mix(from.b(), to.b())).into()
}
