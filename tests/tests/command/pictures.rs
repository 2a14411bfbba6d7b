//! PNG and GIF output.

use std::{collections::HashSet, fs::File};

use embedded_life::{Board, Edges, Rule};
use life_tests::boards::soup;
use life_tests::images::Image;
use life_tests::programs::{life, outcome_of, output_of};

fn png(args: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    output_of(life(&format!("run --seed 1 -o out.png {args}")).current_dir(&folder));
    Image::from_png(&folder.path().join("out.png"))
}

#[test]
fn the_classroom_screenshot_has_the_board_and_a_caption() {
    let (image, mut board) = (png("--size 50 -n 50"), soup(50, 50, 1));
    board.simulate_with(50, Rule::LIFE, Edges::Wrap);
    for (x, y) in (0..50).flat_map(|y| (0..50).map(move |x| (x, y))) {
        assert_eq!(
            image.at(12 * x + 5, 12 * y + 5),
            if board.get(x, y) { [0; 3] } else { [255; 3] }
        );
    }
    assert!(image.pixels[600 * 600..].contains(&[0; 3]));
    assert_eq!(png("--no-caption").height, 600);
}

#[test]
fn each_panel_has_its_resolution_and_no_more_colours_than_it_can_show() {
    for (name, width, height, colors) in [
        ("ssd1306", 128, 64, 2..=2),
        ("ssd0323", 128, 64, 3..=16),
        ("st7789", 320, 240, 10..=14),
        ("ili9341", 320, 240, 10..=14),
        ("hub75", 64, 32, 10..=14),
        ("max7219", 32, 8, 2..=2),
    ] {
        let image = png(&format!("--display {name} --scale 1 --ages -n 10"));
        assert_eq!((image.width, image.height), (width, height));
        assert!(colors.contains(&image.pixels.iter().collect::<HashSet<_>>().len()), "{name}");
    }
}

#[test]
fn a_gif_loops_and_each_frame_is_that_generations_png() {
    let (folder, look) =
        (tempfile::tempdir().unwrap(), "--size 30x20 --scale 7 --theme ocean --ages");
    output_of(
        life(&format!("run --seed 1 -n 12 --delay 50 -o out.gif {look}")).current_dir(&folder),
    );
    let decoder = gif::Decoder::new(File::open(folder.path().join("out.gif")).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 13);
    for (generation, frame) in frames.iter().enumerate() {
        let palette = frame.palette.as_ref().unwrap().as_chunks::<3>().0;
        let pixels: Vec<_> =
            frame.buffer.iter().map(|&index| palette[usize::from(index)]).collect();
        assert!(
            frame.delay == 5 && pixels == png(&format!("-n {generation} {look}")).pixels,
            "generation {generation}"
        );
    }
}

#[test]
fn an_enormous_picture_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    outcome_of(life("run --size 1000 --scale 100 -o out.png").current_dir(&folder))
        .assert_refused(2, &["100000x", "limit"]);
}
