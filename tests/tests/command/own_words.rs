//! An act's `text`.

use std::collections::BTreeSet;

use life_tests::walls::{WallFolder, art};

fn wall(size: &str, text: &str) -> WallFolder {
    WallFolder::new(&format!("display = 'ws2812:{size}';[[act]];text = \"{text}\""))
}

#[test]
fn text_as_a_phone_types_it_is_the_same_as_plain_text() {
    for (typed, plain) in [
        ("Zoe\u{308}’s", "Zoë's"),
        ("I ❤\u{fe0f} U", "I ♥ U"),
        ("⭐🙂…", "★☺..."),
        ("И\u{306}\\r\\nZ\u{30c}\\n", "Й\\nŽ"),
    ] {
        assert!(wall("40x20", typed).frames(1) == wall("40x20", plain).frames(1), "{typed}");
    }
}

#[test]
fn a_heart_is_drawn_whole_and_apart_from_its_neighbour() {
    #[rustfmt::skip]
    let expected = [
        "...........",
        ".#.#...#.#.",
        "#####.#####",
        "#####.#####",
        "#####.#####",
        ".###...###.",
        "..#.....#..",
        "...........",
    ];
    assert_eq!(art(&wall("11x8", "♥♥").frames(1)[0], 11), expected);
}

#[test]
fn the_letters_of_each_european_alphabet_all_look_different() {
    for alphabet in [
        "AĄĂÂCĆČDĎĐEĘĚĖGĞIİKĶLŁĽNŃŇOŐRŘSŚŠȘTŤȚUŮŰZŹŻŽ",
        "αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ",
        "абвгґдеёєжзиіїйклљмнњопрстћуўфхцчџшщъыьэюя",
    ] {
        let acts = String::from_iter(
            alphabet
                .chars()
                .map(|letter| format!(";[[act]];text = '{letter}';opening = 4;length = 1")),
        );
        let film = WallFolder::new(&format!(
            "display = 'ws2812:8x8';allow-flashes = true;hold = 0;change-over = 0{acts}"
        ))
        .frames(10 * alphabet.chars().count());
        // Only a letter is held for four frames.
        let film = Vec::from_iter(film.iter().map(|frame| art(frame, 8)));
        let held = film.windows(4).filter(|frames| frames.iter().all(|frame| *frame == frames[0]));
        let seen = BTreeSet::from_iter(held.map(|frames| &frames[0]));
        assert!(seen.len() == alphabet.chars().count(), "{alphabet}: {}", seen.len());
    }
}

#[test]
fn what_cannot_be_written_is_refused_with_its_line() {
    wall("32x8", "你好")
        .run("run --config wall.toml")
        .assert_refused(1, &["line 4", "the font has no '你'"]);
    wall("5x5", "Benji").run("run --config wall.toml").assert_refused(1, &["line 4", "needs 6"]);
}

#[test]
fn its_glyphs_travel_in_the_rust() {
    let folder = wall("32x8", "Łódź");
    folder.run("run --config wall.toml -o wall.rs").success();
    let rust = std::fs::read_to_string(folder.0.path().join("wall.rs")).unwrap();
    assert!(
        rust.contains("glyphs: \"Ł:") && rust.contains("\\nź:") && !rust.contains("ó:"),
        "{rust}"
    );
}
