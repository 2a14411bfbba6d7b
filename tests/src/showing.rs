//! Judging an unattended display from its pixels alone.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life::show::ShowColor;
use embedded_life::{Board, Edges, Rule, Show, Style};

use crate::boards::{Cells, empty};

pub fn show_on<C: ShowColor>(width: usize, height: usize, style: Style<C>) -> Show<Cells, C> {
    Show::from_fn(|| empty(width, height), style)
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
/// It is lively until a picture that comes again, or until its population is periodic.
pub fn lively_lengths(games: usize, mut next_picture: impl FnMut() -> Cells) -> Vec<usize> {
    let mut game = vec![next_picture()];
    let area = game[0].width() * game[0].height();
    let mut lengths = Vec::new();
    while lengths.len() < games {
        let now = next_picture();
        if !follows(&game[game.len() - 1], &now) {
            if game.len() > 2 && 4 * game[0].population() >= area {
                lengths.push(lively_length(&game));
            }
            game.clear();
        }
        game.push(now);
    }
    lengths
}

fn lively_length(game: &[Cells]) -> usize {
    /// The common oscillators and ships have periods that divide this.
    const PERIOD: usize = 12;
    let mut seen = std::collections::HashMap::new();
    let repeated = game.iter().enumerate().find_map(|(i, board)| seen.insert(board.words(), i));
    let populations: Vec<_> = game.iter().map(Board::population).collect();
    let last_change = populations.windows(PERIOD + 1).rposition(|run| run[0] != run[PERIOD]);
    repeated.unwrap_or(game.len()).min(last_change.map_or(0, |last| last + 1))
}

pub fn median(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values[values.len() / 2]
}
