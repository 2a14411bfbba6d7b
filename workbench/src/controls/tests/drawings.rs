use super::Command::*;
use super::*;

fn two_tabs(fragment: &str) -> [Tab; 2] {
    let browser = Rc::default();
    [(); 2].map(|()| Tab::visit(&browser, fragment, None, LAPTOP))
}

fn with_no_link(beside: &Tab) -> Tab {
    Tab::visit(&beside.browser, "", None, LAPTOP)
}

#[test]
fn a_reload_of_another_tab_deletes_nothing() {
    let [mut a, mut b] = two_tabs(BLANK);
    a.draw_row(0, 3);
    drop(a);
    b.reload();
    assert_eq!((b.cells().as_str(), with_no_link(&b).cells().as_str()), ("!", "3o!"));
}

#[test]
fn each_tab_keeps_its_own_drawing_and_an_older_copy_never_wins() {
    let mut a = Tab::new(BLANK, LAPTOP);
    a.draw_row(0, 3);
    let mut b = with_no_link(&a);
    a.draw_row(1, 2);
    b.run(&[Step]);
    b.bench.keep_all();
    assert_eq!(b.kept(), ["3o$2o!", "3o!"]);

    b.run(&[Undo]);
    b.draw_row(2, 1);
    a.reload();
    b.reload();
    assert_eq!([a.cells(), b.cells()], ["3o$2o!", "3o2$o!"]);
}

#[test]
fn a_drawing_outlasts_whatever_follows_it() {
    for commands in [&[Step, Step][..], &[Random], &[Clear], &[SwitchShow]] {
        let mut tab = Tab::new(BLANK, LAPTOP);
        tab.draw_row(0, 2);
        tab.run(commands);
        tab.reload();
        assert_eq!(
            tab.bench.drawing.universe().generation(),
            if commands[0] == Step { 2 } else { 0 }
        );
        tab.press("⏮ Start");
        assert_eq!(tab.cells(), "2o!", "{commands:?}");
    }
}

#[test]
fn an_edit_after_a_run_is_another_drawing() {
    let mut tab = Tab::new(BLANK, LAPTOP);
    tab.draw_row(0, 2);
    tab.run(&[Step]);
    tab.draw_row(0, 4);
    assert_eq!(tab.kept(), ["4o!", "2o!"]);
}

#[test]
fn touches_to_a_running_soup_are_one_drawing() {
    let mut tab = Tab::new("seed=1&delay=1000", LAPTOP);
    for y in 0..3 {
        tab.draw_row(y, 2);
        tab.run(&[Step, Pause]);
    }
    assert_eq!(tab.kept().len(), 1);
}

#[test]
fn a_link_opens_its_own_cells_after_they_were_edited() {
    let [mut a, _] = two_tabs("pattern=block&n=0");
    a.draw_row(3, 2);
    let again = Tab::visit(&a.browser, "pattern=block&n=0", None, LAPTOP);
    assert_eq!((again.cells().as_str(), again.kept().len()), ("2o$2o!", 1));
}

#[test]
fn the_file_menu_reopens_a_drawing_and_asks_before_deleting_it() {
    let mut tab = Tab::new(BLANK, LAPTOP);
    tab.draw_row(0, 3);
    tab.run(&[Random]);
    for words in ["File", "Your drawings", "Open"] {
        tab.press(words);
    }
    assert_eq!(tab.cells(), "3o!");
    tab.run(&[Drawings]);
    assert!(tab.find("3 cells on the 50x50 torus, just now").is_some());
    tab.press("Delete");
    assert_eq!(tab.kept().len(), 1);
    tab.press("Delete for good");
    tab.reload();
    assert_eq!(tab.kept().len(), 0);
}

#[test]
fn a_failure_of_the_storage_is_told_at_once_and_holds_until_the_drawing_is_kept() {
    let mut tab = Tab::new(BLANK, LAPTOP);
    tab.browser.is_full.set(true);
    tab.draw_row(0, 3);
    assert!(tab.find("This browser cannot keep your drawing: its storage is full").is_some());
    tab.run(&[Cancel, Random]);
    assert!(!tab.bench.keep_all());
    tab.browser.is_full.set(false);
    tab.run(&[Undo]);
    tab.draw_row(1, 1);
    assert_eq!((tab.bench.keep_all(), tab.kept()), (true, vec!["3o$o!".to_owned()]));
}

#[test]
fn the_entries_of_each_version_open() {
    let fixtures = [
        include_str!("../../../../tests/fixtures/drawings-3.json"),
        include_str!("../../../../tests/fixtures/drawings-4.json"),
    ];
    for (fixture, is_full) in
        fixtures.into_iter().flat_map(|fixture| [(fixture, false), (fixture, true)])
    {
        let entries = RefCell::new(serde_json::from_str(fixture).unwrap());
        let browser = Rc::new(Browser { entries, is_full: is_full.into(), ..Default::default() });
        let mut tab = Tab::visit(&browser, "", None, LAPTOP);
        assert_eq!(
            (tab.cells().as_str(), tab.bench.universe().space_in_words().as_str()),
            ("3o!", "50x50 torus")
        );
        tab.reload();
        assert_eq!(tab.kept(), ["3o!", "ABC$ABC!"]);
        assert!(
            is_full || browser.keys().iter().all(|key| !key.starts_with("embedded-life drawing"))
        );
    }
}

#[test]
fn a_link_survives_its_sentence_and_a_tracker() {
    let wanted = Tab::new("seed=1&n=2000", LAPTOP).cells();
    for (link, ignored) in [
        ("seed=1&n=2,000.", "`.`"),
        ("seed=1&n=2000).", "`).`"),
        ("seed=1&n=2000!%22", "`!\"`"),
        ("seed=1&n=2000%E2%80%A6]?", "`…]?`"),
        ("utm_source=mail&seed=1&n=2000", "`utm_source`"),
        ("seed=1&n=2000?utm_source=mail", "`utm_source`"),
    ] {
        let tab = Tab::new(link, LAPTOP);
        assert_eq!(
            (tab.cells(), tab.bench.hint()),
            (wanted.clone(), format!("Ignored {ignored} in the link"))
        );
    }
}

#[test]
fn a_link_to_a_show_goes_straight_to_its_frame() {
    let tab = Tab::new("show&seed=1&size=16&n=300", LAPTOP);
    let mut stepped = Tab::new("show&seed=1&size=16&n=0", LAPTOP);
    (0..300).for_each(|_| drop(stepped.bench.run(Step)));
    assert_eq!(
        (cells_of(tab.bench.universe()), tab.bench.shows_wall(), tab.bench.is_running()),
        (cells_of(stepped.bench.universe()), true, false)
    );
}

#[test]
fn a_link_keeps_the_punctuation_that_belongs_to_its_last_field() {
    for (link, plain) in [
        ("n=0&pattern=glider!", "n=0&pattern=glider"),
        ("n=0&pattern=3o!?", "n=0&pattern=3o!"),
        ("n=0&density=30%25*", "n=0&density=0.3"),
    ] {
        assert_eq!(Tab::new(link, LAPTOP).cells(), Tab::new(plain, LAPTOP).cells(), "{link}");
    }
    assert!(Tab::new("size=16&show?!", LAPTOP).bench.shows_wall());
}

#[test]
fn an_edit_in_another_tab_leaves_this_tabs_drawing_in_the_list() {
    let mut a = Tab::new(BLANK, LAPTOP);
    a.draw_row(0, 3);
    with_no_link(&a).draw_row(1, 1);
    a.reload();
    assert_eq!((a.cells().as_str(), a.kept()), ("3o!", vec!["3o$o!".to_owned(), "3o!".to_owned()]));
}

#[test]
fn calling_a_generation_0_keeps_the_original() {
    let mut tab = Tab::new(BLANK, LAPTOP);
    tab.draw_row(0, 3);
    tab.run(&[Step, ResetGeneration]);
    assert_eq!(tab.kept(), ["o$o$o!", "3o!"]);
}

#[test]
fn a_drawing_that_is_erased_stays_in_the_list_and_off_the_board() {
    let by_strokes: fn(&mut Tab) =
        |tab| (0..3).for_each(|x| tab.drag(tab.cell(x, 0), tab.cell(x, 0)));
    for erase in [by_strokes, |tab| tab.run(&[SelectAll, Delete])] {
        let mut tab = Tab::new(BLANK, LAPTOP);
        tab.draw_row(0, 3);
        erase(&mut tab);
        tab.reload();
        tab.reload();
        assert_eq!((tab.cells().as_str(), tab.kept()), ("!", vec!["3o!".to_owned()]));
    }
}

#[test]
fn a_run_to_a_far_generation_does_not_start_again() {
    let mut tab = Tab::new(BLANK, LAPTOP);
    tab.draw_row(0, 3);
    tab.run(&[Step]);
    tab.browser.millis_a_reading.store(100, Relaxed);
    tab.bench.drawing.go_to(1_000_000_000_000);
    assert!(tab.bench.is_busy());
    tab.browser.millis_a_reading.store(0, Relaxed);
    tab.reload();
    assert_eq!((tab.bench.universe().generation(), tab.bench.is_busy()), (1, false));
}
