//! What the user is told, and what comes of a button, after each kind of work.

use super::Command::*;
use super::*;
use crate::controls::canvas::{Canvas, Order};
use crate::export::Format;

#[test]
fn a_phones_play_row_stays_where_it_is() {
    let mut tab = Tab::new(BLANK, PHONE);
    let play = tab.find("⏵ Play");
    for command in [NextStamp, Cancel, GoTo, SwitchSidebar] {
        tab.run(&[command]);
        assert_eq!(tab.find("⏵ Play"), play, "{command:?}");
    }
    let mut tab = Tab::new("show&display=ws2812&n=0", PHONE);
    let play = tab.find("⏵ Play");
    for words in ["Large LED panel", "2 Show", "A museum", "3 Power", "4 Get it"] {
        tab.press(words);
        assert_eq!(tab.find("⏵ Play"), play, "{words}");
    }
}

fn stamp(tab: &mut Tab, name: &str) {
    tab.type_in("search", name);
    tab.key(Key::Enter);
    tab.draw_row(0, 1);
    tab.run(&[Cancel]);
}

#[test]
fn a_lifespan_counts_from_the_generation_at_which_it_was_stamped() {
    let mut tab = Tab::new("density=0&edges=open&n=100", LAPTOP);
    stamp(&mut tab, "acorn");
    tab.press("Play");
    tab.press("Identify");
    assert!(
        tab.find("5206 generations, from generation 100 to 5306").is_some(),
        "{:?}",
        tab.labels
    );
}

#[test]
fn what_lies_across_a_toruss_border_reaches_the_plane_whole() {
    // After every 4 generations a glider has the same shape, and after 200 it has been all round.
    for generation in (80..120).step_by(4) {
        let mut tab = Tab::new(&format!("pattern=glider&size=50&n={generation}"), LAPTOP);
        tab.bench.drawing.set_border(crate::settings::start::Border::Open);
        assert_eq!(tab.cells(), "bo$2bo$3o!", "{generation}");
    }
    // A line all round the torus must be cut, and is cut at the border.
    let mut tab = Tab::new("pattern=20o!&size=20&n=0", LAPTOP);
    tab.bench.drawing.set_border(crate::settings::start::Border::Open);
    assert_eq!(tab.cells(), "20o!");
}

#[test]
fn a_stamped_methuselah_that_meets_the_border_says_what_it_needs() {
    for (name, is_told) in [("acorn", true), ("glider", false)] {
        let mut tab = Tab::new(BLANK, LAPTOP);
        stamp(&mut tab, name);
        tab.bench.drawing.go_to(400);
        tab.settle();
        assert_eq!(tab.find("Its famous result needs the plane").is_some(), is_told);
    }
}

#[test]
fn the_clipboard_opens_under_the_present_rule_and_ends_an_old_error() {
    let mut tab = Tab::new("rule=Seeds&density=0&n=0", LAPTOP);
    tab.bench.drawing.set_rule("HighLife".parse().unwrap());
    for (text, rule, has_error) in [
        ("3o?", "B36/S23", true),
        ("3o!", "B36/S23", false),
        ("x = 3, y = 1, rule = B3/S23\n3o!", "B3/S23", false),
    ] {
        tab.bench.open_in_turns(text.into(), None);
        tab.settle();
        assert_eq!(tab.bench.universe().rule().to_string(), rule);
        assert_eq!(tab.find("That did not work").is_some(), has_error, "{text}");
    }
}

#[test]
fn a_rule_with_fewer_states_says_what_it_removed() {
    let mut tab = Tab::new("pattern=photon&n=0", LAPTOP);
    tab.bench.drawing.set_rule("Life".parse().unwrap());
    tab.settle();
    assert!(tab.find("Removed the dying cells that B3/S23 has no state for: 4.").is_some());
}

#[test]
fn pause_pauses_even_if_it_leaves_a_field() {
    for field in ["seed", "density", "generation", "step"] {
        let mut tab = Tab::new("seed=5", vec2(1366.0, 1000.0));
        tab.press("Board");
        tab.type_in(field, "1");
        tab.press("⏸ Pause");
        assert!(!tab.bench.is_running(), "{field}");
    }
}

#[test]
fn no_gif_is_exported_while_its_length_is_wrong() {
    let mut tab = Tab::new("seed=1&n=0", LAPTOP);
    tab.run(&[ExportGif]);
    for wrong in ["many", "0", "20000"] {
        tab.type_in("gif frames", wrong);
        tab.press("Export  (Enter)");
        tab.key(Key::Enter);
        assert!(
            tab.controls.take_requests().is_empty()
                && tab.find("from 1 to 10,000 frames").is_some()
        );
    }
    tab.type_in("gif frames", "7");
    tab.press("Export  (Enter)");
    assert_eq!(tab.controls.take_requests(), [Request::SaveAs(Format::Gif)]);
    assert_eq!(tab.bench.begin_save(Format::Gif).0.steps, 6);
}

#[test]
fn a_flat_graph_is_drawn_at_any_height() {
    // A blinker with some lone cells, which die at once, is flat at a different height each time.
    for lone in 1..8 {
        let size = Size::new(1366, 768);
        let mut tab = Tab::new(&format!("pattern=3o5${}!&n=300", "o4b".repeat(lone)), LAPTOP);
        let context = Context::default();
        context.enable_accesskit();
        tab.controls = Controls::new(context.clone(), tab.controls.shell);
        let mut canvas = Canvas::new(Order::Bgra);
        for _ in 0..4 {
            let output = tab.frame();
            canvas.paint(&context, &mut tab.bench, tab.controls.board_area(), size, output);
        }
        let graph = tab.labels.iter().find(|(label, _)| label == "Population").unwrap().1;
        for x in graph.center().x as usize..graph.right() as usize - 12 {
            let is_blue = |y: usize| {
                let [blue, _, red, _] = canvas.pixels()[y * 1366 + x].to_le_bytes();
                blue > red.saturating_add(100)
            };
            assert!(
                (graph.top() as usize..graph.bottom() as usize).any(is_blue),
                "{lone}, column {x}"
            );
        }
    }
}
