//! The four steps of the wall's screen.

use embedded_life_wall::{Choice, Hardware, Model, value::Value};

use super::Command::*;
use super::*;
use crate::config::{Checked, starters::STARTERS, written::Typed};

const STEPS: [&str; 4] = ["1 Panel", "2 Show", "3 Power", "4 Get it"];

fn wall(fields: &str) -> Tab {
    Tab::new(&format!("show&n=0&{fields}"), TALL)
}

fn paints(tab: &mut Tab, words: &str) -> bool {
    tab.texts().iter().any(|text| text.galley.text() == words)
}

#[test]
fn two_tiles_make_a_wider_wall_and_a_tap_turns_one() {
    let mut tab = wall("display=ws2812");
    tab.press("More across");
    assert_eq!(tab.toml(), "display = \"ws2812:32x16\"\ntiles = \"2x1\"\n");
    assert!(
        tab.find("Turn tile 1").unwrap().right() <= tab.find("Turn tile 2").unwrap().left() + 0.1
    );
    tab.press_all(&["Turn tile 2", "Turn tile 2", "More down"]);
    assert_eq!(
        tab.toml(),
        "display = \"ws2812:32x32\"\ntiles = \"2x2\"\ntile-turns = \"0,180,0,0\"\n"
    );
    tab.set("tile size", "20x10");
    tab.press_all(&["Fewer down", "Turn tile 2"]);
    assert_eq!(tab.toml(), "display = \"ws2812:40x10\"\ntiles = \"2x1\"\n");

    // The first that a HUB75 is sent ends up furthest from the board.
    tab.press_all(&["Large LED panel", "More across", "Turn tile 1"]);
    assert!(tab.find("Turn tile 1").unwrap().left() > tab.find("Turn tile 2").unwrap().left());
    assert_eq!(tab.toml(), "display = \"hub75:128x32\"\ntiles = \"2x1\"\ntile-turns = \"0,180\"\n");
    tab.run(&[Undo; 3]);
    assert_eq!(tab.toml(), "display = \"ws2812:40x10\"\ntiles = \"2x1\"\n");
}

#[test]
fn every_board_after_any_other_gives_firmware_with_every_ready_show() {
    let mut tab = wall("display=ws2812:32x16&tiles=2x1&pins=7&button=15");
    tab.press("A ready-made board");
    for (&board, &(_, title)) in Hardware::ALL.iter().zip(Hardware::NAMES) {
        tab.press(title);
        assert_eq!(tab.bench.wall.config().config().hardware, Some(board));
        tab.press("2 Show");
        for starter in &STARTERS {
            tab.press(starter.title);
            crate::firmware::uf2(tab.bench.wall.config())
                .unwrap_or_else(|error| panic!("{title}, {}: {error}", starter.title));
        }
        tab.press("1 Panel");
    }
}

#[test]
fn acts_are_ordered_and_play_when_chosen() {
    let mut tab =
        wall("display=ws2812&act=pattern%3Dblock&act=pattern%3Dglider&act=pattern%3Dbeehive");
    tab.press_all(&["2 Show", "2. glider"]);
    assert_eq!((tab.bench.census().population, tab.bench.is_running()), (5, true));
    tab.press_all(&["Play it later: act 2", "Pick my own"]);
    assert_eq!(tab.bench.census().population, 5);
    let acts =
        "[[act]]\npattern = \"beehive\"\n\n[[act]]\npattern = \"glider\"\ntheme = \"#ff69b4\"\n";
    assert!(tab.toml().ends_with(acts), "{}", tab.toml());
    tab.run(&[Rewind]);
    assert_eq!(tab.bench.census().population, 4);
}

#[test]
fn any_kept_drawing_becomes_an_act() {
    let mut tab = Tab::new(BLANK, LAPTOP);
    tab.draw_row(0, 7);
    tab.run(&[Clear]);
    tab.press_all(&["LED wall", "2 Show", "+ A kept drawing", "Add to the wall"]);
    assert!(tab.toml().contains("programme = \"gallery\"\n\n[[act]]\npattern = \"7o!\""));
    assert_eq!((tab.bench.census().population, tab.cells().as_str()), (7, "!"));
}

#[test]
fn the_preview_plays_on_through_a_half_typed_value() {
    let mut tab = wall("display=ws2812");
    tab.press("3 Power");
    tab.type_in("wall milliamps", "5V 4");
    tab.type_in("wall milliamps", "5V 4 am");
    assert!(tab.bench.census().population > 0 && tab.find("3 Power ⚠").is_some());
    assert_eq!(tab.bench.run(ExportPng), None);
    tab.run(&[Cancel]);
    tab.set("wall milliamps", "5V 4A");
    assert_eq!(
        tab.bench.wall.config().config().milliamps,
        embedded_life_wall::Cap::Milliamps(4000)
    );
}

#[test]
fn the_circuit_is_that_of_this_wall() {
    let cases: [(&str, &[&str], &[&str]); 4] = [
        (
            "display=ws2812",
            &["VBUS, pin 40", "GP19, pin 25", "74AHCT125", "330 Ω"],
            &["5 A fuse", "Tile 2", "button"],
        ),
        (
            "display=ws2812:32x16&tiles=2x1&milliamps=4A&pins=2&button=15&sensor=27",
            &[
                "Supply, 4 A",
                "VSYS, pin 39",
                "GP2, pin 4",
                "Tile 2",
                "GP15, pin 20",
                "GP27, pin 32",
                "light sensor (LDR)",
            ],
            &["VBUS, pin 40"],
        ),
        // With no `milliamps` it may draw 2 A, however little its show needs.
        (
            "display=hub75",
            &["Supply, 2 A", "4.7 kΩ", "OE, the signal of GP13", "E, not used"],
            &["VBUS, pin 40"],
        ),
        ("display=ssd1306", &["3V3, pin 36", "GP4, pin 6", "SDA"], &["74AHCT125", "Capacitor"]),
    ];
    for (fields, there, not_there) in cases {
        let mut tab = wall(fields);
        tab.press("3 Power");
        for words in there.iter().chain(not_there) {
            assert_eq!(paints(&mut tab, words), there.contains(words), "{fields}: {words}");
        }
        assert!(tab.find("of its own, for 1 A").is_none());
    }
}

#[test]
fn what_cannot_work_comes_with_the_nearest_thing_that_can() {
    for (fields, step, fix) in [
        ("display=oled:128x60", 1, "Make it 128x64"),
        ("display=hub75:64x30", 1, "Make it 64x32"),
        ("display=ws2812:160x160&milliamps=unlimited", 1, "Make it "),
        ("display=ws2812:64x32&milliamps=10A&delay=20", 2, "Slow it to 6"),
        (
            "display=ws2812:64x32&milliamps=10A&delay=200&frames-per-generation=8",
            2,
            "Fade in 3 frames",
        ),
        ("display=st7789&pins=1,2", 3, "Use the default"),
    ] {
        let mut tab = wall(fields);
        tab.press_all(&["4 Get it", "Save the firmware"]);
        assert!(tab.controls.take_requests().is_empty(), "{fields}");
        tab.press_all(&[&format!("Mend it in step {step}"), fix, "4 Get it", "Save the firmware"]);
        assert_eq!(
            tab.controls.take_requests(),
            [Request::SaveAs(crate::export::Format::Uf2)],
            "{fields}"
        );
    }
}

#[test]
fn the_command_for_wled_has_the_show_and_not_the_wiring() {
    let mut tab = wall("hardware=plasma&wiring=rows&milliamps=4+A&ages&theme=%23ff0000");
    tab.press("4 Get it");
    let line = "life stream --to wled.local --display ws2812 --theme \"#ff0000\" --ages --milliamps \"4 A\"";
    assert!(tab.find(line).is_some(), "{:?}", tab.labels);
}

#[test]
fn no_step_speaks_in_keys_or_lacks_a_glyph() {
    for &model in Model::ALL {
        let mut tab =
            wall(&format!("display={}&test-picture&hold=9999+min&act=text%3DA", model.spec().name));
        for step in STEPS {
            tab.press(step);
            for text in tab.texts() {
                let words = text.galley.text();
                let font = egui::FontId::proportional(15.0);
                assert!(!words.contains('`'), "{words}");
                assert!(
                    tab.controls
                        .context
                        .fonts_mut(|fonts| fonts.has_glyphs(&font, &words.replace('\n', ""))),
                    "{words}"
                );
            }
        }
    }
}

#[test]
fn larger_text_breaks_no_word() {
    for size in [2, 4, 6] {
        let mut tab = Tab::new("n=0", TALL);
        tab.bench.wall.add_act(Typed::of(&[("text", "Ada")]));
        // egui is given the screen's size in its own points, which have grown.
        tab.size.x /= 1.15_f32.powi(size);
        tab.controls =
            Controls::new(tab.controls.context.clone(), Shell { is_touched: true, is_page: true });
        tab.settle();
        for words in ["Patterns", "Board", "Learn", "Graph", "LED wall", "A ready-made board"]
            .iter()
            .chain(&STEPS)
        {
            tab.press(words);
            for text in tab.texts() {
                let rows = &text.galley.rows;
                let is_broken = |pair: &[egui::epaint::text::PlacedRow]| {
                    let ends = [pair[0].glyphs.last(), pair[1].glyphs.first()];
                    !pair[0].ends_with_newline
                        && ends
                            .iter()
                            .all(|glyph| glyph.is_some_and(|glyph| glyph.chr.is_alphanumeric()))
                };
                assert!(
                    !rows.windows(2).any(is_broken),
                    "size {size}, {words}: {}",
                    text.galley.text()
                );
            }
        }
    }
}

#[test]
fn errors_and_notes_stand_out_from_either_theme() {
    // As WCAG has it.
    let luminance = |color: egui::Color32| {
        let [red, green, blue, _] = egui::Rgba::from(color).to_array();
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    for theme in ["fire", "classroom"] {
        let visuals =
            wall(&format!("theme={theme}")).controls.context.global_style().visuals.clone();
        assert_eq!(visuals.dark_mode, theme == "fire");
        for ink in [visuals.error_fg_color, visuals.warn_fg_color, visuals.weak_text_color()] {
            let ratio = luminance(ink) / luminance(visuals.panel_fill);
            assert!(ratio.max(1.0 / ratio) >= 4.5, "{theme}: {ink:?}");
        }
    }
}

#[test]
fn a_ready_show_leaves_the_panel_and_the_supply_alone() {
    let tab = wall(
        "display=ws2812:32x8&wiring=columns&milliamps=2A&brightness=90&theme=ice&rule=Seeds&act=text%3DA",
    );
    let started = Checked::new(STARTERS[2].on(tab.bench.wall.config().written()));
    let expected = "display = \"ws2812:32x8\"\nbrightness = 90\nmilliamps = \"2A\"\nprogramme = \"gallery\"\nwiring = \"columns\"\n";
    assert_eq!(started.written().to_toml().unwrap(), expected);
}

#[test]
fn any_presses_leave_a_wall_that_reloads_and_can_be_undone() {
    use rand_xoshiro::rand_core::Rng;
    let mut rng = crate::universe::generator(1);
    let mut walls = std::collections::BTreeSet::new();
    for _ in 0..2 {
        let mut tab = Tab::new("n=0", TALL);
        tab.press("LED wall");
        let first = tab.toml();
        for _ in 0..60 {
            let (_, place) = tab.labels[rng.next_u32() as usize % tab.labels.len()];
            tab.drag(place.center(), place.center());
            if tab.controls.typing().is_some() {
                let texts = ["", "7", "2x3", "red", "50%", "9999", "É\\n♥"];
                tab.controls
                    .set_typed_text(texts[rng.next_u32() as usize % texts.len()].to_owned());
                tab.settle();
                tab.key(Key::Enter);
            }
            tab.bench.messages.take_dialog();
            tab.bench.layout = Default::default();
            tab.bench.shown_wall();
            tab.settle();
            walls.insert(tab.toml());
        }
        assert_eq!(
            Tab::visit(&tab.browser, "", tab.bench.tab().cloned(), LAPTOP).toml(),
            tab.toml()
        );
        while tab.bench.can(Undo) {
            tab.bench.run(Undo);
        }
        assert_eq!(tab.toml(), first);
    }
    assert!(walls.len() >= 10, "only {} walls were tried", walls.len());
}
