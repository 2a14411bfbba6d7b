//! The NEON back end, in QEMU, against the naive reference.

use embedded_life::{Board, Rule};
use life_tests::firmware::arm64_readings;
use life_tests::{boards::soup, naive::Naive, states::States};

fn naive(rule: &str, width: usize, height: usize, wrap: bool, generations: u64) -> Naive {
    let (rule, board) = (rule.parse::<Rule>().unwrap(), soup(width, height, 1));
    let counts = |alive| (0..=8).filter(|&count| rule.next_state(alive, count)).collect();
    let rows = (0..height).map(|y| (0..width).map(|x| board.get(x, y)).collect()).collect();
    let mut naive = Naive { rows, birth: counts(false), survival: counts(true), wrap };
    naive.simulate(generations);
    naive
}

/// The live cells after five generations on a torus.
fn family(rule: &str, width: usize, height: usize) -> Naive {
    let mut states = States::of(&soup(width, height, 1));
    states.simulate(5, rule.parse().unwrap(), true);
    let rows =
        states.rows.iter().map(|row| row.iter().map(|&state| state == 1).collect()).collect();
    Naive { rows, birth: Vec::new(), survival: Vec::new(), wrap: true }
}

fn middle_of(whole: Naive) -> Naive {
    Naive { rows: whole.rows[16..48].iter().map(|row| row[16..48].to_vec()).collect(), ..whole }
}

fn hash(words: &[u32]) -> u32 {
    words.iter().fold(0, |hash, word| (hash ^ word).wrapping_mul(0x9e37_79b1).rotate_left(9))
}

#[test]
#[ignore = "needs qemu-system-aarch64 and the aarch64-unknown-none target"]
fn neon_equals_naive_on_rows_tiles_and_leaves() {
    let mut compared = 0;
    for (case, theirs) in arm64_readings() {
        let expected = match case.split(',').collect::<Vec<_>>()[..] {
            ["family", rule, "leaf"] => middle_of(family(rule, 64, 64)),
            ["family", rule, width, height] => {
                family(rule, width.parse().unwrap(), height.parse().unwrap())
            }
            [rule, width, height, edges, generations] => {
                let (width, height) = (width.parse().unwrap(), height.parse().unwrap());
                naive(rule, width, height, edges == "Wrap", generations.parse().unwrap())
            }
            [rule, generations] => {
                middle_of(naive(rule, 64, 64, false, generations.parse().unwrap()))
            }
            _ => continue,
        };
        assert_eq!(theirs, u64::from(hash(&expected.words())), "{case}");
        compared += 1;
    }
    assert_eq!(compared, 90);
}
