//! The real window, under Xvfb.

use std::fs;
use std::process::Stdio;

use embedded_life::Board;
use life_tests::boards::{Live, from_saved, live};
use life_tests::programs::{
    Running, build, life, life_path, outcome_of, output_of, repository, start, start_x_server,
    wait_for,
};

use crate::desktop::{Desktop, find_board};

/// Where the controls lie in a window of the usual size.
mod at {
    pub const FILE: (usize, usize) = (165, 19);
    pub const SAVE_NUMBERED: (usize, usize) = (218, 277);
    pub const SELECT: (usize, usize) = (474, 19);
    pub const UNDO: (usize, usize) = (633, 19);
    pub const REDO: (usize, usize) = (707, 19);
    pub const PLAY: (usize, usize) = (51, 51);
    pub const START: (usize, usize) = (135, 51);
    pub const STEP: (usize, usize) = (275, 51);
    pub const CLEAR: (usize, usize) = (644, 51);
    pub const ROTATE: (usize, usize) = (880, 51);
    pub const GLIDER: (usize, usize) = (871, 411);
    pub const BOARD_TAB: (usize, usize) = (933, 291);
    pub const DEAD_EDGES: (usize, usize) = (953, 418);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_stops_at_n_and_shows_that_board_at_any_size() {
    let desktop = Desktop::open(life_path(), "--seed 5 -n 12 --delay 10");
    desktop.wait_for_generation(|generation| generation == 12);
    let board = from_saved(&output_of(&mut life("run --seed 5 -n 12")));
    let wait_for_picture = |width: usize| {
        wait_for("the picture", || {
            let shot = desktop.screenshot();
            let (left, top, pitch) = find_board(&shot).filter(|_| shot.width == width)?;
            let is_right = |x, y| {
                let expected = if board.get(x, y) { [0; 3] } else { [255; 3] };
                shot.at(left + x * pitch + 1, top + y * pitch + 1) == expected
            };
            (0..50).all(|y| (0..50).all(|x| is_right(x, y))).then_some(())
        });
    };
    // The pointer starts in the middle of the screen, where it would mark a cell.
    desktop.xdotool("mousemove 1270 1000");
    wait_for_picture(1120);
    desktop.xdotool(&format!("windowsize {} 400 438", desktop.window));
    wait_for_picture(400);
    desktop.xdotool("key n n n b");
    desktop.wait_for_generation(|generation| generation == 14);
    desktop.xdotool("key space");
    desktop.wait_for_generation(|generation| generation > 20);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_draws_erases_and_stamps() {
    let desktop = Desktop::open(life_path(), "-n 0");
    let cell = desktop.grid();
    let to = |x, y| format!("mousemove {} {}", cell(x, y).0, cell(x, y).1);
    desktop.xdotool("key c");
    desktop.xdotool(&format!(
        "{} mousedown 1 {} mouseup 1 {} click 3",
        to(0, 0),
        to(9, 0),
        to(2, 0)
    ));
    desktop.xdotool("key p");
    desktop.xdotool(&format!("{} click 1 key s", to(20, 20)));
    let line = (0..10).filter(|&x| x != 2).map(|x| (x, 0));
    let block = [(19, 19), (20, 19), (19, 20), (20, 20)];
    assert_eq!(live(&from_saved(&desktop.saved("life-1.rle"))), line.chain(block).collect());
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn patterns_go_both_ways_through_the_clipboard() {
    let desktop = Desktop::open(life_path(), "-n 0 --size 50");
    let text = desktop.folder.path().join("pasted");
    fs::write(&text, "#CXRLE Gen=77\nx = 3, y = 1, rule = B36/S23\n3o!").unwrap();
    let _owner = Running(start(
        desktop
            .tool("xclip")
            .args(["-quiet", "-selection", "clipboard"])
            .arg(text)
            .stdin(Stdio::null()),
    ));
    let clipboard =
        || outcome_of(desktop.tool("xclip").args(["-o", "-selection", "clipboard"])).stdout;
    wait_for("xclip", || clipboard().contains("3o!").then_some(()));
    desktop.xdotool("key ctrl+shift+v");
    desktop.wait_for_generation(|generation| generation == 77);
    desktop.xdotool("key n ctrl+c");
    let copied = wait_for("the copy", || Some(clipboard()).filter(|text| text.contains("Gen=78")));
    assert_eq!(copied, "#CXRLE Pos=0,-1 Gen=78\nx = 1, y = 3, rule = B36/S23:T50,50\no$o$o!\n");

    let (x, y) = desktop.grid()(3, 3);
    desktop.xdotool(&format!("key ctrl+v mousemove {x} {y} click 1 key s"));
    let both = [(3, 2), (3, 3), (3, 4), (25, 24), (25, 25), (25, 26)];
    assert_eq!(live(&from_saved(&desktop.saved("life-1.rle"))), both.into());
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_main_jobs_can_be_done_by_mouse_alone() {
    let desktop = Desktop::open(life_path(), "--seed 1 -n 0");
    let cell = desktop.grid();
    for place in [at::CLEAR, at::GLIDER, cell(10, 10), at::GLIDER, at::STEP, at::STEP] {
        desktop.click(place);
    }
    desktop.wait_for_generation(|generation| generation == 2);
    desktop.click(at::PLAY);
    desktop.wait_for_generation(|generation| generation > 4);
    desktop.click(at::START);
    desktop.wait_for_generation(|generation| generation == 0);

    let drag = |(x, y), (to_x, to_y)| {
        desktop.xdotool(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"))
    };
    desktop.click(at::SELECT);
    drag(cell(9, 9), cell(11, 11));
    drag(cell(10, 10), cell(30, 20));
    for place in
        [at::ROTATE, at::UNDO, at::REDO, at::BOARD_TAB, at::DEAD_EDGES, at::FILE, at::SAVE_NUMBERED]
    {
        desktop.click(place);
    }
    let saved = desktop.saved("life-1.rle");
    assert!(saved.contains(":P50,50"), "{saved}");
    assert_eq!(
        live(&from_saved(&saved)),
        [(29, 19), (29, 20), (31, 20), (29, 21), (30, 21)].into()
    );
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_main_jobs_can_be_done_by_keys_alone() {
    let desktop = Desktop::open(life_path(), "--seed 1 -n 0");
    desktop.xdotool(
        "mousemove 1270 1000 key c shift+Right Return shift+Right Return shift+Right Return",
    );
    desktop.xdotool("key g sleep 0.3 key 1 e 3 sleep 0.3 key Return");
    desktop.wait_for_generation(|generation| generation == 1000);
    desktop.xdotool("key Home ctrl+a o ctrl+z ctrl+y ctrl+shift+s sleep 1 key Return");
    let cells = live(&from_saved(&desktop.saved("life.rle")));
    let &(x, y) = cells.first().unwrap();
    assert_eq!(cells, Live::from([(x, y), (x, y + 1), (x, y + 2)]));

    desktop.xdotool("sleep 0.3 key n n n ctrl+o sleep 1 key Down sleep 0.3 key Return");
    desktop.wait_for_generation(|generation| generation == 0);
    desktop.xdotool("sleep 0.3 key ctrl+g sleep 1 key Return sleep 1 key Return");
    let gif = wait_for("the GIF", || fs::read(desktop.folder.path().join("life.gif")).ok());
    assert!(gif.starts_with(b"GIF89a"));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_work_on_a_russian_layout_a_held_key_saves_once_and_quitting_asks_first() {
    const N: u8 = 57;
    let mut desktop = Desktop::open(life_path(), "--seed 1 -n 0");
    desktop.xdotool("keydown s sleep 1.5 keyup s key shift+Right Return q sleep 0.5");
    assert!(desktop.is_running());
    assert_eq!(fs::read_dir(&desktop.folder).unwrap().count(), 1);

    desktop.xdotool("key Escape");
    output_of(desktop.tool("setxkbmap").arg("ru"));
    desktop.xdotool(&format!("sleep 0.5 key {N}"));
    desktop.wait_for_generation(|generation| generation == 1);
    output_of(desktop.tool("setxkbmap").arg("us"));
    desktop.xdotool("sleep 0.5 key q");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_classroom_example_plays() {
    let example = build(
        repository(),
        "classroom",
        &["--workspace", "--example", "classroom", "--profile", "test"],
        &[],
    );
    let desktop = Desktop::open(&example, "");
    desktop.wait_for_generation(|generation| generation >= 3);
    let black = desktop.screenshot().pixels.iter().filter(|&&pixel| pixel == [0; 3]).count();
    assert!((10_000..200_000).contains(&black), "{black} black pixels");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_window_library_is_named() {
    let (_server, display) = start_x_server();
    for library in ["libxkbcommon-x11.so", "libXcursor.so"] {
        // The loader finds a stand-in first, which it cannot load.
        let folder = tempfile::tempdir().unwrap();
        for suffix in ["", ".0", ".1"] {
            fs::write(folder.path().join(format!("{library}{suffix}")), "").unwrap();
        }
        let outcome = outcome_of(
            life("--seed 1").env("DISPLAY", &display).env("LD_LIBRARY_PATH", folder.path()),
        );
        outcome.assert_refused(1, &[library.trim_end_matches(".so"), "life run", "life console"]);
        assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
    }
}
