use super::Command::*;
use super::*;
use crate::editor::history::History;
use crate::settings::start::Border;

#[test]
fn it_steps_every_125_ms_and_pauses_at_n() {
    let mut bench = open("-n 2");
    let generations = [124, 125, 249, 250, 9999].map(|millis| {
        tick(&mut bench, millis);
        generation(&bench)
    });
    assert_eq!((generations, bench.next_due()), ([0, 1, 1, 2, 2], None));
}

#[test]
fn speed_goes_up_to_full_and_back() {
    let mut bench = open("");
    act(&mut bench, &[Faster; 12]);
    assert_eq!(bench.drawing.speed.describe(false), "full speed");
    act(&mut bench, &[Slower; 8]);
    assert_eq!(bench.drawing.speed.describe(false), "8 gen/s");
}

#[test]
fn on_the_plane_speed_goes_on_into_many_generations_a_frame() {
    let mut bench = open("gosper-gun");
    act(&mut bench, &[Faster; 8 + 25]);
    tick(&mut bench, 0);
    assert_eq!(generation(&bench), 1 << 30);
}

#[test]
fn stepping_back_from_full_speed_goes_one_generation() {
    for start in ["", "--size 300", "acorn"] {
        let mut fast = open(&format!("{start} --delay 0 -n 50"));
        let mut slow = open(start);
        while tick(&mut fast, 0) {}
        act(&mut fast, &[StepBack; 3]);
        act(&mut slow, &[Step; 47]);
        assert_eq!(state(&fast), state(&slow), "{start}");
    }
}

#[test]
fn history_forgets_the_oldest_boards_beyond_64_mib() {
    let mut version = open("block --size 8192").drawing.document.version;
    let mut history = History::default();
    (0..20).for_each(|_| history.before_edit(version.clone()));
    assert_eq!((0..).take_while(|_| history.undo(&mut version)).count(), 7);
}

#[test]
fn a_run_that_outgrows_the_history_does_not_bury_what_came_before_it() {
    let mut bench = open("block --size 8192");
    act(&mut bench, &[SwitchEdges]);
    let start = state(&bench);
    for _ in 0..12 {
        act(&mut bench, &[Step]);
        bench.drawing.document.history.count_work(Duration::from_secs(1));
    }
    act(&mut bench, &[Rewind]);
    assert_eq!(state(&bench), start);
    act(&mut bench, &[Undo]);
    assert_eq!(bench.universe().border(), Border::Wrap);
}

#[test]
fn the_verdict_is_given_and_a_reseed_has_its_seed() {
    let mut bench = open("blinker --reseed --edges wrap");
    act(&mut bench, &[Step; 2]);
    assert_eq!(bench.drawing.document.verdict().unwrap(), "period 2 since generation 0");
    act(&mut bench, &[Step]);
    assert_eq!((state(&bench), bench.universe().seed), (state(&open("")), Some(1)));
}

#[test]
fn on_the_plane_a_ship_is_named_and_after_a_leap_a_date_is_only_a_bound() {
    let mut ship = open("glider");
    act(&mut ship, &[Step; 4]);
    assert!(ship.verdict().unwrap().starts_with("spaceship with period 4, c/4 diagonal"));

    let mut still = open("block --size 20");
    still.drawing.go_to(50_000);
    tick(&mut still, 0);
    act(&mut still, &[Step]);
    assert_eq!(still.verdict().unwrap(), "still since generation 50000 or earlier");
}

#[test]
fn it_goes_to_a_generation_forwards_or_back() {
    let mut bench = open("acorn");
    for (goal, population) in [(5206, 633), (0, 7), (1_000_000_000, 633), (1, 8)] {
        bench.drawing.go_to(goal);
        while tick(&mut bench, 0) {}
        assert_eq!(
            (generation(&bench), bench.drawing.document.census.population),
            (goal, population)
        );
    }
}

#[test]
fn the_graph_has_each_generation_shown_and_loses_those_stepped_back() {
    let mut bench = open("r-pentomino");
    act(&mut bench, &[Step, Step, Step, Step, StepBack]);
    assert_eq!(*bench.graph(), [(0, 5), (1, 6), (2, 7), (3, 9)]);
}

#[test]
fn the_show_plays_until_a_tool_is_chosen() {
    let mut bench = open("--show --display ws2812-8x8");
    bench.render(Size::new(80, 80));
    act(&mut bench, &[Step; 400]);
    assert!(bench.verdict().unwrap().contains("the record is"));
    act(&mut bench, &[Use(crate::editor::commands::Tool::Draw)]);
    assert_eq!(bench.is_on(SwitchShow), Some(false));
}

#[test]
fn a_pattern_that_reaches_a_panels_border_is_mentioned() {
    let mut bench = open("glider --display max7219");
    let mut hints = (0..40).map(|_| (act(&mut bench, &[Step]), bench.hint()).1);
    assert!(hints.any(|hint| hint.contains("reached the border")));
}

#[test]
fn the_graph_has_every_generation_where_that_is_cheap_and_no_board_that_was_undone() {
    let mut bench = open("r-pentomino");
    bench.drawing.go_to(2000);
    assert_eq!(bench.graph().len(), 2001);
    assert_eq!(bench.graph().iter().max_by_key(|point| point.1), Some(&(821, 319)));
    assert_eq!(bench.verdict().unwrap(), "settles at generation 1103 with 116 cells");

    let mut lab = open("--delay 0 -n 50");
    while tick(&mut lab, 0) {}
    let graph = lab.graph().clone();
    assert_eq!(graph.len(), 51);
    act(&mut lab, &[Random, Step, Undo, Undo]);
    assert_eq!(*lab.graph(), graph);
}

#[test]
fn diehard_dies_at_130_however_it_got_there() {
    let mut bench = open("diehard");
    bench.drawing.go_to(13);
    act(&mut bench, &[Step; 130]);
    assert_eq!(bench.verdict().unwrap(), "dies out at generation 130");
}

#[test]
fn long_work_yields_and_can_be_stopped() {
    let mut bench = open("acorn");
    // Each look at this clock takes a millisecond.
    let ticks = std::sync::atomic::AtomicU64::new(0);
    bench.clock = Arc::new(move || {
        Duration::from_millis(ticks.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
    });
    bench.drawing.clock = bench.clock.clone();
    bench.drawing.go_to(5000);
    assert!(
        bench.hint().starts_with("Going to generation 5,000")
            && (1..100).contains(&generation(&bench))
    );
    act(&mut bench, &[Cancel, Identify]);
    bench.tick();
    assert!(bench.hint().starts_with("Identifying"));
    act(&mut bench, &[Cancel]);
    assert!(!bench.is_busy() && bench.messages.dialog().is_none());
}

#[test]
fn identify_names_a_selection() {
    let mut bench = open("glider");
    act(&mut bench, &[SelectAll, Identify]);
    tick(&mut bench, 0);
    let Some(Dialog::Identified { rows, .. }) = &bench.messages.dialog() else {
        panic!("no answer")
    };
    assert!(rows.contains(&("Known as", "glider".to_owned())));
}

#[test]
fn a_class_can_start_from_one_seed_and_step_by_tens() {
    let mut bench = open("glider");
    act(&mut bench, &[Random]);
    assert_eq!(bench.universe().border(), Border::Open);
    bench.drawing.set_border(Border::Wrap);
    bench.drawing.start_from_seed(1);
    bench.drawing.set_density(parse_density("30%").unwrap());
    assert_eq!(state(&bench), state(&open("--density 30%")));
    bench.drawing.step_size = 10;
    act(&mut bench, &[Step, Step, Step, StepBack]);
    assert_eq!(generation(&bench), 20);
    act(&mut bench, &[ResetGeneration]);
    assert_eq!((generation(&bench), bench.graph().len()), (0, 1));
}

fn identified(bench: &mut Workbench) -> Vec<(&'static str, String)> {
    act(bench, &[Identify]);
    tick(bench, 0);
    let Some(Dialog::Identified { rows, .. }) = bench.messages.take_dialog() else {
        panic!("{}", bench.hint())
    };
    rows
}

#[test]
fn identify_counts_a_selection_from_its_own_generation() {
    let mut bench = open("acorn");
    bench.drawing.go_to(1000);
    act(&mut bench, &[SelectAll]);
    let rows = identified(&mut bench);
    assert!(
        rows[0].1.ends_with(
            "selection, alone on the unbounded plane, under B3/S23, from generation 1,000"
        )
    );
    assert_eq!(rows[1], ("Kind", "settles at generation 5206 with 633 cells".to_owned()));
}

#[test]
fn identify_says_nothing_of_an_empty_selection_or_of_an_old_rule() {
    let mut bench = open("acorn");
    act(&mut bench, &[Identify]);
    bench.drawing.set_rule("HighLife".parse().unwrap());
    tick(&mut bench, 0);
    assert_eq!((&bench.messages.dialog(), bench.universe().notes.comments.as_str()), (&None, ""));

    act(&mut bench, &[Use(crate::editor::commands::Tool::Select)]);
    drag(&mut bench, (10, 10), (12, 12));
    act(&mut bench, &[Identify]);
    assert_eq!(bench.hint(), "There is nothing to identify in the selection");
}

#[test]
fn identify_names_the_limit_that_it_meets() {
    let mut bench = open("--size 600 --edges open");
    bench.drawing.document.version.universe.set_memory_limit(0);
    let rows = identified(&mut bench);
    assert!(
        rows.last().is_some_and(|(label, text)| *label == "Limit" && text.contains("memory limit")),
        "{rows:?}"
    );
}
