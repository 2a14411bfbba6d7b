//! Chaotic soups under rules that are not Life-like, against Golly.

use std::path::Path;

use life_tests::programs::{life, output_of};

use crate::{best_of_rounds, peers, seconds};

const SOUP: &str = "run --size 1024 --seed 1 --threads 1";
const OUR_GENERATIONS: u64 = 20_000;

pub fn against_golly() {
    println!(
        "| 1024x1024 soup | `life` | Golly, on the plane | On the same torus |\n|---|---|---|---|"
    );
    for (rule, algorithm, generations) in [
        ("B2-a3/S23-i", "QuickLife", 256),
        ("B2-ak3/S135-c", "QuickLife", 256),
        ("345/2/4", "Generations", 256),
    ] {
        // Both start from generation 50, since half of a fresh soup dies at once.
        let [torus, plane] = ["torus.rle", "plane.rle"].map(|name| peers::folder().join(name));
        output_of(life(&format!("{SOUP} --density 0.3 --rule {rule} -n 50 -o")).arg(&torus));
        output_of(life("run --edges open -o").arg(&plane).arg(&torus));
        let ours = |generations: u64| {
            seconds(life(&format!("run --threads 1 --format json -n {generations}")).arg(&torus))
        };
        let theirs = |file: &Path, more: u64| {
            // On a torus Golly takes one generation at a time, whatever it is asked for.
            let step = if file == torus { 1 } else { generations };
            peers::golly_seconds(algorithm, file, 50 + more, step)
        };
        let [run, loading, on_plane, on_torus, golly_loading] = best_of_rounds(
            3,
            [
                &|| ours(OUR_GENERATIONS),
                &|| ours(0),
                &|| theirs(&plane, generations),
                &|| theirs(&torus, generations),
                &|| theirs(&plane, 0),
            ],
        );
        let speed = |generations: u64, seconds: f64| (generations << 20) as f64 / seconds / 1e9;
        let ours = speed(OUR_GENERATIONS, run - loading);
        let [on_plane, on_torus] = [on_plane, on_torus].map(|seconds| {
            let golly = speed(generations, seconds - golly_loading);
            format!("{golly:.3}: {:.1}x", ours / golly)
        });
        println!("| `{rule}`, against {algorithm} | {ours:.1} | {on_plane} | {on_torus} |");
    }
}
