//! Runs every path of the kernel. Prints a hash of each result, and counts of instructions.
#![no_std]
#![no_main]

use core::{arch::asm, hint::black_box};

use embedded_life::board::StateGrid;
use embedded_life::rule::{AnyRule, Family};
use embedded_life::tile::{Stepper, Tile};
use embedded_life::{Board, Edges, Rule, board::Density, board::DynGrid, board::Runner};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use semihosting::println;

const WORDS: usize = 1 << 16;

// The floating-point unit, which NEON is part of, starts switched off.
core::arch::global_asm!(
    ".global start",
    "start: mov x0, #(3 << 20)",
    "msr cpacr_el1, x0",
    "isb",
    "ldr x0, =stack_top",
    "mov sp, x0",
    "b {}",
    sym main,
);

/// Under `-icount shift=0` an instruction takes a nanosecond.
fn instructions(work: impl FnOnce()) -> u64 {
    let now = || {
        let (ticks, hz): (u64, u64);
        // SAFETY: this only reads the timer.
        unsafe {
            asm!("isb", "mrs {}, cntvct_el0", "mrs {}, cntfrq_el0", out(reg) ticks, out(reg) hz)
        };
        ticks * (1_000_000_000 / hz)
    };
    let start = now();
    work();
    now() - start
}

fn soup(width: usize, height: usize) -> DynGrid<[u32; WORDS]> {
    let mut board = DynGrid::new(width, height, [0; WORDS]).unwrap();
    board.randomize_with(&mut Xoshiro128PlusPlus::seed_from_u64(1), Density::HALF);
    board
}

fn hash(words: &[u32]) -> u32 {
    words.iter().fold(0, |hash, word| (hash ^ word).wrapping_mul(0x9e37_79b1).rotate_left(9))
}

fn quarters(board: &impl Board) -> [Tile; 4] {
    [0, 1, 2, 3]
        .map(|at| Tile::from_rows(core::array::from_fn(|y| board.row(at / 2 * 32 + y)[at % 2])))
}

/// Five generations under the other families, as a hash of the live cells.
fn families() {
    for name in ["B2-a3/S23-i", "345/2/4", "12/2-a/3"] {
        let rule: AnyRule = name.parse().unwrap();
        for (width, height) in [(33, 9), (333, 21)] {
            let planes = [(); 2].map(|()| DynGrid::new(width, height, [0; WORDS]).unwrap());
            let mut board = StateGrid::new(soup(width, height), planes);
            (0..5).for_each(|_| board.step(&rule, Edges::Wrap));
            println!("family,{name},{width},{height} {}", hash(board.live().words()));
        }
        let live = quarters(&soup(64, 64));
        let digits = [live.each_ref(), [&Tile::EMPTY; 4]];
        let (mut middle, used) = ([Tile::EMPTY; 2], rule.state_bits().max(1));
        Stepper::new(rule).advance(&digits[..used], 5, &mut middle[..used]);
        let [low, high] = middle;
        let live: [u32; 32] = core::array::from_fn(|y| low.rows()[y] & !high.rows()[y]);
        println!("family,{name},leaf {}", hash(&live));
    }
}

extern "C" fn main() -> ! {
    let mut scratch = [0; WORDS];
    for name in ["B3/S23", "B3678/S34678", "B013/S258"] {
        let rule: Rule = name.parse().unwrap();
        for (width, height) in [(33, 9), (64, 64), (191, 23), (200, 10), (250, 11), (333, 41)] {
            for edges in [Edges::Wrap, Edges::Dead] {
                // A short run stays on the board's own rows, and a long one goes through tiles.
                for generations in [3, 33] {
                    let mut board = soup(width, height);
                    Runner::new(rule, edges).run(&mut board, &mut scratch, generations).unwrap();
                    println!(
                        "{name},{width},{height},{edges:?},{generations} {}",
                        hash(board.words())
                    );
                }
            }
        }
        for generations in [0, 5, 16] {
            let mut middle = [Tile::EMPTY];
            Stepper::new(rule).advance(
                &[quarters(&soup(64, 64)).each_ref()],
                generations,
                &mut middle,
            );
            println!("{name},{generations} {}", hash(&middle[0].rows()));
        }
    }

    families();

    let (mut board, runner) = (soup(1024, 1024), Runner::new(Rule::LIFE, Edges::Wrap));
    println!("runner {}", instructions(|| runner.run(&mut board, &mut scratch, 1000).unwrap()));
    println!("rows {}", instructions(|| board.step_with(Rule::LIFE, Edges::Wrap)));
    let (tiles, stepper) = (quarters(&soup(64, 64)), Stepper::new(Rule::LIFE));
    let mut middle = [Tile::EMPTY];
    let step_tiles = || stepper.advance(&[black_box(tiles.each_ref())], 16, black_box(&mut middle));
    println!("tiles {}", instructions(step_tiles));
    semihosting::process::exit(0)
}
