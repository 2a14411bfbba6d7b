//! The classroom exercise: Life on a 50x50 torus, worked out one cell at a time.
//!
//! Start it with `cargo run --example classroom`. Press `q` to quit.

use std::{error::Error, process::ExitCode, time::Duration};

use embedded_graphics::{mono_font::ascii::FONT_10X20, pixelcolor::Rgb888, prelude::*};
use embedded_life::draw::{Caption, Picture};
use embedded_life::{Grid, Theme};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use sim_desktop::{SimulatorDisplay, Window};

const SIZE: usize = 50;

fn play() -> Result<(), Box<dyn Error>> {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(getrandom::u64()?);
    let mut current = Grid::<SIZE, SIZE>::random(&mut rng);
    let mut next = Grid::<SIZE, SIZE>::new();

    let style = Theme::CLASSROOM.style().with_cell_size(11).with_gap(1);
    let caption = Caption::new(Point::new(8, 604), 592, &FONT_10X20, Rgb888::BLACK, Rgb888::WHITE);
    let mut display = SimulatorDisplay::with_default_color(Size::new(600, 628), Rgb888::WHITE);
    let mut window = Window::open("Life", display.size())?;

    let mut generation = 0;
    while window.is_open() {
        Picture::new(&current, &style).draw(&mut display)?;
        caption.draw(generation, current.population(), &mut display)?;
        window.set_title(&format!("Generation {generation}"));
        window.show(&display)?;

        // Every cell must see the old neighbours, so the answers go into a second grid.
        // `is_alive` looks one generation ahead: it says whether the cell *will* be alive.
        // Conway's four rules are spelt out in it, in core/src/board/grid.rs.
        for y in 0..SIZE {
            for x in 0..SIZE {
                let will_be_alive = current.is_alive(x, y);
                next.set(x, y, will_be_alive);
            }
        }
        next.copy_and_zero_out(&mut current);
        generation += 1;

        window.sleep(Duration::from_millis(125))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = play() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
