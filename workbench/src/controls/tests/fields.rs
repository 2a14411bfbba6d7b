use super::Command::*;
use super::*;

fn on_board_tab(fragment: &str) -> Tab {
    let mut tab = Tab::new(fragment, vec2(1366.0, 1000.0));
    tab.press("Board");
    tab
}

#[test]
fn a_field_takes_effect_however_it_is_left_except_by_escape() {
    type Leave = fn(&mut Tab);
    let ways: [(Leave, &str); 7] = [
        (|tab| tab.key(Key::Enter), "B36/S23"),
        (|tab| tab.key(Key::Tab), "B36/S23"),
        (|tab| tab.press("Learn"), "B36/S23"),
        (|tab| tab.press("Fit"), "B36/S23"),
        (|tab| tab.draw_row(0, 1), "B36/S23"),
        (|tab| tab.controls.leave_text_box(), "B36/S23"),
        (|tab| tab.key(Key::Escape), "B3/S23"),
    ];
    for (way, (leave, rule)) in ways.into_iter().enumerate() {
        let mut tab = on_board_tab(BLANK);
        tab.type_in("rule", "HighLife");
        leave(&mut tab);
        tab.settle();
        assert_eq!(
            (tab.bench.universe().rule().to_string().as_str(), tab.cells().as_str()),
            (rule, "!"),
            "way {way}"
        );
    }
}

#[test]
fn a_fault_stays_with_its_text_until_that_is_mended() {
    let mut tab = on_board_tab(BLANK);
    tab.type_in("step", "2,00");
    tab.key(Key::Enter);
    assert!(tab.find("expected a whole number").is_some() && tab.find("2,00").is_some());
    tab.type_in("step", "2,000");
    assert_eq!(tab.find("expected a whole number"), None);
    tab.key(Key::Enter);
    assert_eq!(tab.bench.drawing.step_size, 2000);

    tab.type_in("generation", "soon");
    tab.press("Go");
    assert!(tab.find("Go to which generation?").is_some());
    tab.type_in("generation", "1,000");
    tab.press("Go");
    assert_eq!((tab.bench.universe().generation(), tab.find("Go to which")), (1000, None));
}

#[test]
fn neither_density_nor_reseeding_replaces_a_drawing() {
    let mut tab = on_board_tab(BLANK);
    tab.draw_row(0, 3);
    for density in ["0%", "30%"] {
        tab.type_in("density", density);
        tab.key(Key::Enter);
    }
    tab.press("New soup when this one ends");
    tab.run(&[Step; 6]);
    assert_eq!(tab.cells(), "3o!");
}

#[test]
fn a_seed_is_shown_only_while_it_gives_the_cells() {
    let mut tab = on_board_tab("seed=1&density=30%25&n=7");
    for size in ["100", "20"] {
        tab.type_in("size", size);
        tab.key(Key::Enter);
        assert_eq!(
            tab.cells(),
            Tab::new(&format!("seed=1&density=0.3&size={size}&n=0"), LAPTOP).cells()
        );
    }
    tab.press("Dead");
    assert!(tab.find("·  seed 1").is_some());
    tab.run(&[Step]);
    tab.press("Wrap round");
    assert_eq!(tab.find("·  seed 1"), None);
}

#[test]
fn enter_in_the_search_picks_the_pattern_of_that_name() {
    let mut tab = Tab::new(BLANK, LAPTOP);
    tab.type_in("search", "glider");
    tab.key(Key::Enter);
    tab.draw_row(0, 1);
    assert_eq!(tab.cells(), "bo$2bo$3o!");
}

#[test]
fn the_graph_gives_the_value_under_the_pointer_and_has_its_button() {
    let mut tab = Tab::new("pattern=r-pentomino&n=3", LAPTOP);
    let graph = tab.labels.iter().find(|(label, _)| label == "Population").unwrap().1;
    tab.finger(0, TouchPhase::Move, graph.right_center() - vec2(9.0, 0.0));
    tab.settle();
    assert!(tab.find("Generation 3, population 9").is_some());
    tab.press("CSV");
    assert_eq!(tab.controls.take_requests(), [Request::SaveAs(crate::export::Format::Csv)]);
}

#[test]
fn identify_tells_of_the_border_and_offers_the_plane() {
    let mut tab = Tab::new("pattern=acorn&size=50&n=0", LAPTOP);
    tab.press("Identify");
    assert!(tab.find("everything on the 50x50 torus, under B3/S23, from generation 0").is_some());
    assert!(tab.find("may differ from the unbounded plane").is_some());
    tab.press("Move it to the plane");
    assert!(tab.find("settles at generation 5206 with 633 cells").is_some());
}

#[test]
fn a_seed_that_was_not_entered_never_replaces_a_drawing() {
    let mut tab = on_board_tab(BLANK);
    tab.draw_row(0, 3);
    tab.type_in("seed", "12");
    // Turning a phone hides the field.
    for size in [vec2(700.0, 390.0), vec2(1366.0, 1000.0)] {
        tab.size = size;
        tab.settle();
    }
    tab.type_in("seed", "34");
    tab.press("Learn");
    assert_eq!(tab.cells(), "3o!");
    tab.press("Board");
    tab.set("seed", "1");
    assert_eq!(tab.bench.universe().seed, Some(1));
}
