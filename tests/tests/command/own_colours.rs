//! `theme` and `spectrum` with colours of the owner's, and the shape of a TFT's cells.

use std::collections::BTreeSet;

use life_tests::walls::{Pixel, WallFolder, art};

/// With no panel, colours are sent as they are.
fn colours(config: &str) -> BTreeSet<Pixel> {
    WallFolder::new(&format!("size = 32;{config}")).frames(300).concat().into_iter().collect()
}

#[test]
fn one_colour_gives_its_own_glow_and_trails() {
    assert_eq!(
        colours("theme = 'hotpink';[[act]];pattern = 'pulsar';length = 999"),
        [[0; 3], [255, 105, 180]].into()
    );
    for config in ["theme = '#ff69b4';programme = 'gallery'", "[[act]];theme = 'HotPink'"] {
        let seen = colours(config);
        assert!(seen.iter().all(|&[red, green, blue]| red >= blue && blue >= green), "{config}");
        assert!(seen.iter().any(|&[red, green, _]| red == 255 && green > 130), "a glow");
        assert!(seen.iter().any(|&[red, ..]| (40..128).contains(&red)), "a trail");
    }
}

#[test]
fn inherited_hues_stay_between_the_colours() {
    for config in [
        "theme = ['#ff2000', '#ffb000'];programme = 'gallery'",
        "theme = 'mono';spectrum = ['#ff2000', '#ffb000']",
        "[[act]];programme = 'gallery';spectrum = '#ff2000, #ffb000'",
    ] {
        // How far from red towards yellow, in 255ths.
        let hue = |[red, green, blue]: Pixel| {
            255 * (i32::from(green) - i32::from(blue)) / (i32::from(red) - i32::from(blue))
        };
        let hues =
            BTreeSet::from_iter(colours(config).into_iter().filter(|pixel| pixel[0] > 80).map(hue));
        let (least, most) = (*hues.first().unwrap(), *hues.last().unwrap());
        assert!(
            (28..45).contains(&least) && (145..181).contains(&most),
            "{config}: {least} to {most}"
        );
    }
}

#[test]
fn the_warm_spectrum_has_no_violet() {
    assert!(
        colours("programme = 'gallery';spectrum = 'warm'")
            .iter()
            .all(|&[red, green, blue]| red >= green && green >= blue)
    );
}

#[test]
fn a_wrong_colour_is_refused() {
    WallFolder::new("theme = 'pinq'")
        .run("run --config wall.toml")
        .assert_refused(1, &["line 2", "hotpink", "classroom"]);
}

#[test]
fn a_tfts_cells_are_round_unless_they_are_given_another_shape() {
    for (shape, row_of) in [
        ("", [".##..##.", "########", "########", ".##..##."]),
        ("cells = 'gap'", ["###.###.", "###.###.", "###.###.", "........"]),
        ("cells = 'square'", ["########"; 4]),
    ] {
        let wall = WallFolder::new(&format!(
            "display = 'st7789:8x8';size = 2;theme = 'mono';{shape};[[act]];pattern = 'block'"
        ));
        assert_eq!(art(&wall.frames(1)[0], 8), [row_of, row_of].concat(), "{shape}");
    }
}
