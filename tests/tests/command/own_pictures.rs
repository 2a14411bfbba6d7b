//! An act's `picture`, and pictures as patterns.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use life_tests::walls::{Pixel, WallFolder, art};

const RED: [u8; 4] = [230, 20, 30, 255];
const BLUE: [u8; 4] = [20, 90, 240, 255];
#[rustfmt::skip]
const LOGO: [&str; 4] = [
    "##....##",
    "##....##",
    "########",
    "...##...",
];

fn file(
    format: ImageFormat,
    (width, height): (u32, u32),
    color_at: impl Fn(u32, u32) -> [u8; 4],
) -> Vec<u8> {
    let image = DynamicImage::from(RgbaImage::from_fn(width, height, |x, y| Rgba(color_at(x, y))));
    let image = if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Sixteen times as large, off centre, and with one colour on each side.
fn logo(format: ImageFormat, inks: [[u8; 4]; 2], background: [u8; 4]) -> Vec<u8> {
    file(format, (176, 112), |x, y| {
        let (column, row) = ((x / 16).wrapping_sub(1) as usize, (y / 16).wrapping_sub(2) as usize);
        let is_ink = LOGO.get(row).and_then(|row| row.as_bytes().get(column)) == Some(&b'#');
        if is_ink { inks[column / 4] } else { background }
    })
}

fn wall(config: &str, picture: &[u8]) -> WallFolder {
    let folder = WallFolder::new(&format!("{config};[[act]];picture = 'logo'"));
    folder.write("logo", picture);
    folder
}

fn is_near(pixel: Pixel, color: [u8; 4], by: u8) -> bool {
    pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= by)
}

#[test]
fn a_logo_on_white_on_black_or_on_nothing_is_held_in_its_colours_and_then_comes_alive() {
    use ImageFormat::{Gif, Jpeg, Png};
    for (format, background) in [
        (Png, [255; 4]),
        (Png, [0, 0, 0, 255]),
        (Png, [0; 4]),
        (Gif, [0; 4]),
        (Gif, [255; 4]),
        (Jpeg, [255; 4]),
        (Jpeg, [0, 0, 0, 255]),
    ] {
        let film = wall("size = '8x4'", &logo(format, [RED, BLUE], background)).frames(22);
        assert_eq!(art(&film[0], 8), LOGO, "{format:?} on {background:?}");
        let by = if format == Jpeg { 12 } else { 0 };
        assert!(is_near(film[0][0], RED, by) && is_near(film[0][7], BLUE, by), "{:?}", film[0]);
        assert!(film[19] == film[0] && film[21] != film[0]);
    }
}

#[test]
fn black_ink_is_lit() {
    for background in [[255; 4], [0; 4]] {
        let picture = logo(ImageFormat::Png, [[0, 0, 0, 255], RED], background);
        for config in ["size = '8x4'", "display = 'oled:8x4'"] {
            assert_eq!(art(&wall(config, &picture).frames(1)[0], 8), LOGO);
        }
    }
}

#[test]
fn a_photograph_fills_the_board_and_lives_on() {
    let color_at = |x, y| [100 + x as u8, 60 + 2 * y as u8, 150, 255];
    let film = wall("size = '32x16'", &file(ImageFormat::Png, (128, 64), color_at)).frames(50);
    for (index, &pixel) in (0..).zip(&film[0]) {
        assert!(is_near(pixel, color_at(index % 32 * 4 + 2, index / 32 * 4 + 2), 28), "{index}");
    }
    assert!(film[49].iter().filter(|pixel| pixel[2] >= 150).count() > 20 && film[48] != film[49]);
}

#[test]
fn a_saved_config_and_a_uf2_keep_the_picture() {
    let folder = wall("display = 'ws2812'", &logo(ImageFormat::Png, [RED, BLUE], [255; 4]));
    let film = folder.frames(30);
    folder.run("run --config wall.toml -o saved.toml").success();
    folder.run("firmware --config wall.toml -o saved.uf2").success();
    std::fs::remove_file(folder.0.path().join("logo")).unwrap();
    assert!(
        folder.frames_of("saved.toml", 30) == film && folder.frames_of("saved.uf2", 30) == film
    );
    folder.run("run --config wall.toml").assert_refused(1, &["line 4", "no such file"]);
}

#[test]
fn a_picture_opens_as_a_pattern_and_is_not_saved_over() {
    let folder = WallFolder::new("");
    folder.write("logo.png", logo(ImageFormat::Png, [RED, BLUE], [255; 4]));
    let cells = folder.run("run logo.png --size 8x4 -n 0 --format cells").success();
    assert!(cells.ends_with(&(LOGO.join("\n").replace('#', "O") + "\n")), "{cells}");
    folder.run("run logo.png -n 1 -o logo.png").assert_refused(1, &["logo.png"]);
}

#[test]
fn a_picture_that_is_too_large_damaged_or_blank_is_refused() {
    let mut huge = Vec::new();
    let mut writer = png::Encoder::new(&mut huge, 9000, 9000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
    let whole = logo(ImageFormat::Png, [RED, BLUE], [255; 4]);
    for (picture, why) in [
        (&huge[..], "9000x9000, and the limit is 50 million pixels"),
        (&whole[..whole.len() / 2], "damaged"),
        (&file(ImageFormat::Png, (9, 9), |_, _| [255; 4]), "blank"),
        (b"3o!", "expected a PNG"),
    ] {
        wall("size = 8", picture).run("run --config wall.toml").assert_refused(1, &["line 4", why]);
    }
}
