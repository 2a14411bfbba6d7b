//! Judging an unattended display from its pixels alone.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life::show::ShowColor;
use embedded_life::{Board, Edges, Rule, Show, Style};

use crate::boards::{Cells, empty};

pub fn show_on<C: ShowColor>(width: usize, height: usize, style: Style<C>) -> Show<Cells, C> {
    Show::from_boards([(); 3].map(|()| empty(width, height)), [], style)
}

/// A display that keeps how bright each pixel is: the sum of its red, green and blue.
pub struct Glow<C> {
    pub levels: Vec<u32>,
    size: Size,
    color: std::marker::PhantomData<C>,
}

impl<C> Glow<C> {
    pub fn new(width: usize, height: usize) -> Self {
        let size = Size::new(width as u32, height as u32);
        Self { levels: vec![0; width * height], size, color: std::marker::PhantomData }
    }

    /// The pixels that are brighter than `threshold`, as a board.
    pub fn lit(&self, threshold: u32) -> Cells {
        let width = self.size.width as usize;
        let mut board = empty(width, self.size.height as usize);
        for (i, _) in self.levels.iter().enumerate().filter(|(_, level)| **level > threshold) {
            board.set(i % width, i / width, true);
        }
        board
    }
}

impl<C> Dimensions for Glow<C> {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.size)
    }
}

impl<C: PixelColor + Into<Rgb888>> DrawTarget for Glow<C> {
    type Color = C;
    type Error = std::convert::Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Self::Error>
    where
        I: IntoIterator<Item = Pixel<C>>,
    {
        for Pixel(Point { x, y }, color) in pixels {
            let color: Rgb888 = color.into();
            let level = [color.r(), color.g(), color.b()].map(u32::from).iter().sum();
            self.levels[y as usize * self.size.width as usize + x as usize] = level;
        }
        Ok(())
    }
}

/// Whether `now` is the generation after `before`, in Conway's Life on a torus.
pub fn follows(before: &Cells, now: &Cells) -> bool {
    let mut next = before.clone();
    next.step_with(Rule::LIFE, Edges::Wrap);
    next == *now
}

/// How many cells are lit in `now` that were dark in `before`.
pub fn newly_lit(before: &Cells, now: &Cells) -> usize {
    now.live_cells().filter(|&(x, y)| !before.get(x, y)).count()
}

/// The lively lengths of the first `games` games in a film.
///
/// A game is a run of pictures that follow the rule, from one that is at least a quarter full.
/// It is lively until its population is periodic, with a period of up to 60.
pub fn lively_lengths(games: usize, mut next_picture: impl FnMut() -> Cells) -> Vec<usize> {
    let mut before = next_picture();
    let area = before.width() * before.height();
    let (mut lengths, mut populations) = (Vec::new(), vec![before.population()]);
    while lengths.len() < games {
        let now = next_picture();
        if !follows(&before, &now) {
            if populations.len() > 2 && 4 * populations[0] >= area {
                lengths.push(first_periodic(&populations));
            }
            populations.clear();
        }
        populations.push(now.population());
        before = now;
    }
    lengths
}

fn first_periodic(populations: &[usize]) -> usize {
    let start_with = |period: usize| {
        let differs = |i: &usize| populations[*i] != populations[i + period];
        let start = (0..populations.len() - period).rfind(differs).map_or(0, |last| last + 1);
        (start + period < populations.len()).then_some(start)
    };
    let periods = 1..=60.min(populations.len() - 1);
    periods.filter_map(start_with).min().unwrap_or(populations.len())
}

pub fn median(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values[values.len() / 2]
}
