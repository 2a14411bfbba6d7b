use embedded_life::Board;

use super::Command::*;
use super::*;
use crate::editor::messages::Unsaved;
use crate::editor::{Dialog, commands::Tool};
use crate::settings::start::Border;
use embedded_life_wall::{Panel, value::Value};

fn blank(args: &str) -> Workbench {
    let mut bench = open(args);
    act(&mut bench, &[Clear]);
    bench
}

/// The RLE of the live cells, and where their box starts.
fn cells(bench: &Workbench) -> (String, Cell) {
    let live = bench.drawing.document.census.area.unwrap_or_default();
    (state(bench).lines().skip(2).collect(), (live.x, live.y))
}

fn at(rle: &str, cell: Cell) -> (String, Cell) {
    (rle.to_owned(), cell)
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_stops_at_the_edge() {
    let mut bench = blank("");
    drag(&mut bench, (-25, -25), (600, 600));
    let board = bench.universe().board().unwrap();
    assert!((0..50).all(|i| board.get(i, i)) && board.population() == 50);
}

#[test]
fn a_stroke_from_a_live_cell_erases_and_each_stroke_is_one_undo() {
    for args in ["", "glider"] {
        let mut bench = blank(args);
        drag(&mut bench, (0, 0), (4, 0));
        drag(&mut bench, (1, 0), (2, 0));
        assert_eq!(cells(&bench), at("o2b2o!", (0, 0)));
        act(&mut bench, &[Step, Step, Step, Undo]);
        assert_eq!((cells(&bench), generation(&bench)), (at("o2b2o!", (0, 0)), 0));
        act(&mut bench, &[Undo]);
        assert_eq!(cells(&bench), at("5o!", (0, 0)));
        act(&mut bench, &[Redo, Redo]);
        assert_eq!((generation(&bench), bench.can(Redo)), (3, false));
    }
}

#[test]
fn stamps_rotate_and_one_that_does_not_fit_says_why_and_changes_nothing() {
    let mut bench = open("--size 5 --density 0");
    act(&mut bench, &[NextStamp; 7]);
    act(&mut bench, &[Rotate]);
    click(&mut bench, (0, 0));
    let stamped = state(&bench);
    assert_eq!(
        bench.universe().board().unwrap().to_string(),
        ".....\n..O..\n..O..\n..O..\n.....\n"
    );
    act(&mut bench, &[NextStamp; 3]);
    click(&mut bench, (0, 0));
    assert_eq!(state(&bench), stamped);
    assert!(problem(&bench).contains("13x13 pattern does not fit the 5x5 board"));
}

#[test]
fn a_selection_is_moved_turned_cut_and_pasted_beside_what_is_there() {
    for args in ["glider --size 50", "glider"] {
        let mut bench = open(args);
        act(&mut bench, &[Use(Tool::Select)]);
        drag(&mut bench, (-1, -1), (1, 1));
        drag(&mut bench, (0, 0), (10, 5));
        click(&mut bench, (-9, -9));
        act(&mut bench, &[SelectAll]);
        assert_eq!(cells(&bench), at("bo$2bo$3o!", (9, 4)));
        act(&mut bench, &[Flip, Click]);
        assert_eq!(cells(&bench), at("bo$o$3o!", (9, 4)));
        act(&mut bench, &[Rotate, PutDown]);
        assert_eq!(cells(&bench), at("2o$obo$o!", (9, 4)));

        let text = "x = 3, y = 3, rule = B3/S23\n2o$obo$o!\n".to_owned();
        assert_eq!(act(&mut bench, &[Cut]), Some(Request::Copy { text, then_delete: true }));
        bench.shown_drawing().paste(Ok("2o!".to_owned()));
        assert_eq!(bench.drawing.document.census.population, 5);
        click(&mut bench, (15, 4));
        act(&mut bench, &[Delete]);
        assert_eq!(cells(&bench), at("2o!", (14, 4)));
        act(&mut bench, &[Undo; 5]);
        assert_eq!(state(&bench), state(&open(args)));
    }
}

#[test]
fn keys_alone_draw_and_select() {
    let mut bench = blank("");
    act(&mut bench, &[Click, MoveCursor(1, 0), Click, MoveCursor(0, 1), Click]);
    assert_eq!(cells(&bench), at("2o$bo!", (-1, -1)));
    act(&mut bench, &[Use(Tool::Select), Click, MoveCursor(0, -1), Click, Delete]);
    assert_eq!(cells(&bench), at("o!", (-1, -1)));
}

#[test]
fn a_bad_paste_or_one_that_does_not_fit_says_why_and_leaves_the_board() {
    let mut bench = open("--size 20");
    let before = state(&bench);
    bench.shown_drawing().paste(Ok("x = 3, y = 1\n3?".to_owned()));
    assert_eq!(problem(&bench), "cannot paste: line 2, column 2: unexpected '?'");
    bench.shown_drawing().paste(Ok("36o!".to_owned()));
    assert!(
        problem(&bench)
            .contains("36x1 pattern does not fit the 20x20 board; make the board larger")
    );
    let (options, output) = bench.drawing.opening();
    bench.shown_drawing().open(start::from_text("36o!", &options, output));
    assert!(problem(&bench).contains("does not fit the 20x20 board; under Board"));
    assert_eq!(state(&bench), before);
}

#[test]
fn an_opened_file_brings_its_board_and_is_one_undo_from_what_was_there() {
    let mut bench = open("");
    let (options, output) = bench.drawing.opening();
    bench.shown_drawing().open(start::from_text(
        "#N Line\nx = 3, y = 1, rule = B36/S23:P9,7\n3o!",
        &options,
        output,
    ));
    assert!(state(&bench).contains("B36/S23:P9,7") && !bench.is_running());
    assert_eq!(bench.universe().notes.name.as_deref(), Some("Line"));
    act(&mut bench, &[Undo]);
    assert_eq!(state(&bench), state(&open("")));
}

#[test]
fn the_rule_edges_size_and_panel_change_and_the_pattern_stays() {
    let mut bench = open("gosper-gun");
    let gun = cells(&bench);
    bench.drawing.set_rule("HighLife".parse().unwrap());
    bench.drawing.set_border(Border::Dead);
    bench.drawing.set_size("100x60".parse().unwrap());
    bench.drawing.set_panel(Panel::parse("ssd1306"));
    assert!(state(&bench).contains("B36/S23:P128,64") && cells(&bench) == gun);

    bench.drawing.set_size("20".parse().unwrap());
    assert!(problem(&bench).contains("36x9 pattern does not fit the 20x20"));
    bench.drawing.set_panel(Panel::parse("microbit"));
    assert_eq!(bench.view().look.panel, Panel::parse("ssd1306"));
    bench.drawing.set_border(Border::Open);
    bench.drawing.set_rule("B0/S8".parse().unwrap());
    assert!(problem(&bench).contains("B0"));
    assert_eq!((cells(&bench), bench.view().look.panel), (gun, None));
}

#[test]
fn quitting_asks_only_after_an_edit() {
    let mut bench = open("");
    assert_eq!(act(&mut bench, &[Step, Random, Quit]), Some(Request::Quit));
    click(&mut bench, (0, 0));
    assert_eq!(
        (act(&mut bench, &[Quit]), &bench.messages.dialog()),
        (None, &Some(Dialog::ConfirmQuit(vec![Unsaved::Cells])))
    );
    assert_eq!(act(&mut bench, &[Cancel, Quit]), None);
    assert_eq!(act(&mut bench, &[Quit]), Some(Request::Quit));
}

#[test]
fn any_commands_in_any_order_leave_a_census_that_is_true() {
    use rand_xoshiro::rand_core::Rng;
    let mut rng = crate::universe::generator(1);
    let mut pick = |bound: usize| rng.next_u32() as usize % bound;
    for args in ["", "gosper-gun", "--display microbit", "--size 300x3", "--show --size 9"] {
        let mut bench = open(args);
        bench.render(Size::new(90, 70));
        for _ in 0..1500 {
            let table = crate::editor::commands::TABLE;
            match pick(6) {
                0 => bench.point_at(Some(Point::new(pick(200) as i32 - 50, pick(200) as i32 - 50))),
                1 => bench.press(
                    [Button::Left, Button::Left, Button::Middle, Button::Right][pick(4)],
                    pick(4) == 0,
                ),
                2 => bench.release(),
                _ => drop(act(&mut bench, &[table[pick(table.len())].command])),
            }
            assert_eq!(bench.census(), bench.universe().census());
        }
    }
}

#[test]
fn a_held_pattern_or_a_selection_steps_by_itself() {
    let mut bench = open("glider --size 50");
    act(&mut bench, &[SelectAll]);
    bench.shown_drawing().paste(Ok("3o!".to_owned()));
    act(&mut bench, &[StepPart]);
    click(&mut bench, (10, 10));
    act(&mut bench, &[StepPart; 4]);
    act(&mut bench, &[PutDown]);
    // The glider has moved by one cell, and the blinker beside it stands as it was placed.
    assert_eq!((cells(&bench), generation(&bench)), (at("bo$2bo$3o7$10bo$10bo$10bo!", (0, 0)), 0));
}

#[test]
fn a_selection_is_filled_at_random_and_undo_keeps_it() {
    let mut bench = blank("");
    act(&mut bench, &[Use(Tool::Select)]);
    drag(&mut bench, (0, 0), (9, 9));
    let selection = bench.drawing.document.version.selection;
    act(&mut bench, &[FillSelection]);
    assert!(
        (30..70).contains(&bench.census().population)
            && selection.unwrap().covers(bench.census().area.unwrap())
    );
    act(&mut bench, &[Undo]);
    assert_eq!(
        (bench.census().population, bench.drawing.document.version.selection),
        (0, selection)
    );
}

#[test]
fn a_paste_that_is_too_large_can_be_opened_instead() {
    let mut bench = open("--size 20");
    bench.shown_drawing().paste(Ok("36o!".to_owned()));
    act(&mut bench, &[Click]);
    assert_eq!((cells(&bench).0.as_str(), bench.universe().border()), ("36o!", Border::Open));
}

#[test]
fn a_second_finger_takes_back_the_stroke_of_the_first() {
    let mut bench = blank("");
    point_at(&mut bench, (0, 0));
    bench.press(Button::Left, false);
    bench.abandon_drag();
    assert_eq!(
        (bench.census().population, bench.can(Redo), bench.drawing.is_unsaved()),
        (0, false, false)
    );
}

#[test]
fn a_huge_selection_is_cleared_at_once_and_a_far_cursor_overflows_nothing() {
    let mut bench = open("gosper-gun");
    bench.drawing.go_to(1 << 50);
    bench.drawing.document.version.selection =
        Some(embedded_life_plane::Area { x: 100, y: 0, width: 1 << 60, height: 1 << 60 });
    act(&mut bench, &[Delete]);
    assert!(bench.census().population < 200);
    bench.drawing.pointer.cursor = Some((1 << 62, 1 << 62));
    bench.drawing.set_panel(Panel::parse("st7789"));
    bench.drawing.pointer.cursor = Some((1 << 62, 1 << 62));
    act(&mut bench, &[MoveCursor(1, 0), MoveCursor(0, 1)]);
    assert_eq!(bench.drawing.pointer.cursor, Some((1 << 62, 1 << 62)));
}

fn with_text(text: &str) -> Workbench {
    let mut bench = open("");
    bench.shown_drawing().open(start::from_text(text, &StartOptions::default(), Output::Anywhere));
    bench.render(VIEW);
    bench
}

#[test]
fn a_selection_floats_until_it_is_put_down_and_swallows_nothing_on_the_way() {
    const CELLS: &str = "5b2o$5b2o3$bo8b2o$2bo7b2o$3o!";
    for rule in ["Life", "Life:T30,30"] {
        let mut bench =
            with_text(&format!("#CXRLE Pos=0,0\nx = 12, y = 7, rule = {rule}\n{CELLS}"));
        act(&mut bench, &[Use(Tool::Select)]);
        drag(&mut bench, (0, 4), (11, 6));
        act(&mut bench, &[Rotate, Rotate, ZoomIn, Rotate, Rotate, PutDown]);
        assert_eq!(cells(&bench), at(CELLS, (0, 0)));

        drag(&mut bench, (5, 5), (5, 0));
        act(&mut bench, &[Flip, Cancel]);
        assert_eq!(cells(&bench), at(CELLS, (0, 0)));

        drag(&mut bench, (5, 5), (4, 0));
        act(&mut bench, &[Delete]);
        assert_eq!(cells(&bench), at("2o$2o!", (5, 0)));
    }
}

#[test]
fn a_paste_is_read_under_the_present_rule_and_says_what_it_loses() {
    for (rule, text) in [("345/2/4", "ABC$ABC!"), ("345/2/4", "2B$C!"), ("345/2/9", "DEF$GHA!")] {
        let mut bench = blank(&format!("--rule {rule}"));
        bench.shown_drawing().paste(Ok(text.to_owned()));
        click(&mut bench, (0, 0));
        assert_eq!(cells(&bench).0, text);
    }
    let mut life = blank("");
    life.drawing.paste(Ok("x = 3, y = 2, rule = 345/2/4\nABC$ABC!".to_owned()));
    assert!(life.hint().starts_with("4 of its cells will be lost"), "{}", life.hint());
}

#[test]
fn cells_that_lie_far_apart_are_copied_and_pasted() {
    let mut bench = open("acorn");
    bench.drawing.go_to(40_000);
    let before = cells(&bench).0;
    let Some(Request::Copy { text, .. }) = act(&mut bench, &[SelectAll, Copy]) else {
        panic!("{}", problem(&bench))
    };
    act(&mut bench, &[Clear]);
    bench.shown_drawing().paste(Ok(text));
    act(&mut bench, &[Rotate; 4]);
    click(&mut bench, (0, 0));
    assert_eq!((cells(&bench).0, bench.census().population), (before, 633));
}

#[test]
fn quitting_asks_about_a_drawing_that_has_died_or_been_replaced() {
    for (command, what) in
        [(Step, Unsaved::Cells), (Random, Unsaved::EarlierDrawing), (SwitchShow, Unsaved::Cells)]
    {
        let mut bench = blank("");
        click(&mut bench, (0, 0));
        act(&mut bench, &[command, Quit]);
        assert_eq!(bench.messages.dialog(), Some(Dialog::ConfirmQuit(vec![what])));
    }
}

#[test]
fn a_huge_selection_is_refused_at_once() {
    let mut bench = open("gosper-gun");
    bench.drawing.go_to(1_000_000_000);
    for (command, refusal) in
        [(Rotate, "that can be moved at once"), (FillSelection, "can be filled at once")]
    {
        act(&mut bench, &[SelectAll, command]);
        assert!(problem(&bench).contains(refusal), "{}", problem(&bench));
    }
}

#[test]
fn looking_around_does_not_stop_identify() {
    let mut bench = open("r-pentomino");
    act(&mut bench, &[Identify, ZoomIn, Pan(1, 0), Fit]);
    tick(&mut bench, 0);
    assert!(matches!(bench.messages.dialog(), Some(Dialog::Identified { .. })));
}
