use super::Command::*;
use super::*;
use crate::editor::commands::Tool;

#[test]
fn two_fingers_only_move_the_view() {
    let starts: [&[Command]; 6] = [
        &[SwitchShow, Pause],
        &[Step, Undo],
        &[SelectAll],
        &[SelectAll, Rotate],
        &[SelectAll, Use(Tool::Draw)],
        &[NextStamp],
    ];
    for (commands, cell) in starts.into_iter().flat_map(|start| [(start, 0), (start, 5)]) {
        let mut tab = Tab::new("pattern=glider&size=50&n=0", PHONE);
        tab.run(commands);
        let state = |tab: &Tab| {
            let bench = &tab.bench;
            (
                tab.cells(),
                bench.census(),
                bench.hint(),
                bench.shows_wall(),
                [Undo, Redo, Delete].map(|command| bench.can(command)),
            )
        };
        let (before, corner) = (state(&tab), tab.cell(-25, -25));
        tab.pinch(tab.cell(cell, cell));
        assert_eq!((state(&tab), tab.kept().len()), (before, 0), "{commands:?}");
        assert_ne!(tab.cell(-25, -25), corner);
    }
}

#[test]
fn no_touch_ends_a_show() {
    let mut tab = Tab::new("show&display=hub75&n=0", PHONE);
    tab.draw_row(0, 2);
    tab.draw_row(0, 20);
    tab.run(&[Undo]);
    assert_eq!((tab.bench.shows_wall(), tab.kept().len()), (true, 0));
}

#[test]
fn a_swipe_scrolls_a_tab_wherever_it_starts() {
    for name in ["wall milliamps", "wall brightness"] {
        let mut tab = Tab::new("show&display=ws2812&brightness=110&milliamps=200&n=0", PHONE);
        tab.press("3 Power");
        let (look, field) = (tab.bench.look(), tab.field(name));
        tab.drag(field.center(), field.center() + vec2(60.0, -90.0));
        assert_eq!((tab.bench.look(), tab.controls.typing().is_some()), (look, false));
        assert!(tab.field(name).top() < field.top() - 20.0, "{name}");
    }
}

#[test]
fn a_paused_phone_that_is_turned_keeps_its_controls_and_the_middle_of_its_view() {
    let mut tab = Tab::new("seed=1&n=0", PHONE);
    tab.press("Board");
    tab.press("Board");
    tab.pinch(tab.cell(5, 5));
    let from_middle = |tab: &Tab| {
        let Rectangle { top_left, size } = tab.controls.board_area();
        tab.cell(0, 0)
            - pos2(
                (top_left.x as u32 + size.width / 2) as f32,
                (top_left.y as u32 + size.height / 2) as f32,
            )
    };
    let before = from_middle(&tab);
    tab.size = PHONE.yx();
    tab.settle();
    let play = tab.find("⏵ Play").unwrap();
    assert!(
        play.bottom() <= tab.controls.board_area().top_left.y as f32 && tab.find("Learn").is_some()
    );
    assert_eq!(from_middle(&tab), before);
}

#[test]
fn a_phones_menu_is_in_groups_and_its_hints_speak_of_taps() {
    let mut tab = Tab::new(BLANK, PHONE);
    assert!(tab.find("Tap or drag to draw").is_some());
    tab.press("☰");
    assert!(tab.find("Save as").is_some() && tab.find("Zoom in").is_none());
    tab.press("View");
    tab.press("Colour by age");
    assert!(tab.bench.look().ages && tab.find("Zoom in").is_none());
}

#[test]
fn the_colours_follow_the_device_until_a_theme_is_chosen() {
    for (fragment, follows) in [("", true), ("theme=classroom", false)] {
        let mut tab = Tab::new(fragment, PHONE);
        tab.bench.set_dark_mode(true);
        tab.settle();
        assert_eq!(tab.controls.context.global_style().visuals.dark_mode, follows);
    }
}
