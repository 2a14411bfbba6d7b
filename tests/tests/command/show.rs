//! `life run --show`, and the panels that it is shown on.

use std::fs::File;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_life::{Board, Grid, Show, Style};
use life_tests::boards::{from_saved, rng};
use life_tests::images::Image;
use life_tests::programs::{life, outcome_of, output_of};

#[test]
fn it_is_the_cores_own_show() {
    let mut show = Show::<Grid<16, 16>, _>::new(Style::new(BinaryColor::On, BinaryColor::Off));
    let mut rng = rng(3);
    (0..2000).for_each(|_| show.advance(&mut rng));
    let printed = output_of(&mut life("run --show --seed 3 --display oled:16x16 -n 2000"));
    assert_eq!(from_saved(&printed).words(), show.player().board().words());
    assert!(show.record() > 0, "no game has ended");
}

#[test]
fn a_gif_has_a_picture_for_each_frame_on_every_new_panel() {
    let folder = tempfile::tempdir().unwrap();
    for (panel, width, height) in [
        ("ws2812", 16, 16),
        ("ws2812-8x8", 8, 8),
        ("microbit", 5, 5),
        ("epaper", 200, 200),
        ("led:30x7", 30, 7),
        ("128x32:oled", 128, 32),
    ] {
        let args = format!(
            "run --show --programme variety --ages --seed 1 --scale 1 --display {panel} -n 40"
        );
        output_of(life(&format!("{args} -o show.gif")).current_dir(&folder));
        let gif = gif::Decoder::new(File::open(folder.path().join("show.gif")).unwrap()).unwrap();
        assert_eq!(
            (gif.width(), gif.height(), gif.into_iter().count()),
            (width, height, 41),
            "{panel}"
        );
        output_of(life(&format!("{args} -o show.png")).current_dir(&folder));
        assert_eq!(Image::from_png(&folder.path().join("show.png")).width, usize::from(width));
    }
}

#[test]
fn a_png_of_the_gallery_has_the_trails_of_a_gifs_last_frame() {
    let folder = tempfile::tempdir().unwrap();
    let args = "run --show --programme gallery --seed 1 --scale 1 --display hub75 -n 20 -o";
    for name in ["a.png", "a.gif"] {
        output_of(life(args).arg(name).current_dir(&folder));
    }
    let gif = gif::Decoder::new(File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let last = gif.into_iter().last().unwrap().unwrap();
    let palette = last.palette.as_ref().unwrap().as_chunks::<3>().0;
    let pixels = Vec::from_iter(last.buffer.iter().map(|&index| palette[usize::from(index)]));
    assert!(pixels == Image::from_png(&folder.path().join("a.png")).pixels);
}

#[test]
fn a_wrong_panel_or_a_pattern_with_the_show_is_bad_usage() {
    outcome_of(&mut life("run --display oled:0x5")).assert_refused(2, &["from 1 to 2048 pixels"]);
    outcome_of(&mut life("run --display nokia")).assert_refused(2, &["ssd1306", "oled:128x32"]);
    outcome_of(&mut life("run glider --show")).assert_refused(2, &["--programme"]);
}

#[test]
fn a_preview_shows_live_cells_on_any_panel_and_as_dim_as_its_lighting() {
    let folder = tempfile::tempdir().unwrap();
    let middle_and_corner = |flags: &str| {
        output_of(life(&format!("run block --scale 1 {flags} -o a.png")).current_dir(&folder));
        let image = Image::from_png(&folder.path().join("a.png"));
        (image.at(image.width / 2, image.height / 2), image.at(0, 0))
    };
    assert_eq!(
        middle_and_corner("--display ssd1306 --theme orchid"),
        middle_and_corner("--display ssd1306")
    );
    let (live, dead) = middle_and_corner("--display epaper --theme phosphor");
    assert!(live[0] > 200 && dead[0] < 50);
    // An eye gets used to dim LEDs, so they look dimmer and never black.
    let red = |light| middle_and_corner(&format!("--display ws2812 --theme mono {light}")).0[0];
    let levels =
        [32, 128, 255].map(|level| red(format!("--milliamps unlimited --brightness {level}")));
    assert!(100 < levels[0] && levels[0] < levels[1] && levels[1] < levels[2], "{levels:?}");
    assert!(red("--milliamps 326".to_owned()) > 200);
}
