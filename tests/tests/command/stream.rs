//! `life stream`, against a WLED of our own on loopback.

use std::io::{BufRead, BufReader};
use std::process::Command;

use life_tests::programs::{Running, life, start};
use life_tests::walls::WallFolder;
use life_tests::wled::{Wled, ok};

fn stream(folder: &WallFolder, wled: &Wled, flags: &str) -> Running {
    Running(start(
        life(&format!("stream --config wall.toml --to 127.0.0.1:{} {flags}", wled.port))
            .current_dir(&folder.0),
    ))
}

/// Reads standard error as far as a line with these words.
fn hear(stream: &mut Running, words: &str) {
    let mut lines = BufReader::with_capacity(1, stream.0.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(words)), "it never said {words:?}");
}

#[test]
fn it_asks_a_wled_for_its_size_and_caps_the_current_only_if_that_does_not() {
    for (limit, cap, words) in [
        (850, "milliamps = 'unlimited'", "limits its own current to 850 mA"),
        (0, "", "give --milliamps"),
    ] {
        let mut wled = Wled::matrix(40, 16, limit);
        let folder = WallFolder::new("programme = 'gallery';delay = 20");
        let mut running = stream(&folder, &wled, "-n 30");
        let expected = WallFolder::new(&format!(
            "programme = 'gallery';delay = 20;display = 'ws2812:40x16';{cap}"
        ))
        .frames(31);
        assert!(expected.iter().all(|frame| *frame == wled.next_frame()), "{limit}");
        hear(&mut running, words);
        assert!(running.0.wait().unwrap().success());
        assert!(
            wled.requests.recv().unwrap().starts_with("GET /json/info ")
                && wled.requests.try_recv().is_err()
        );
    }
}

#[test]
fn with_no_host_it_writes_the_frames_of_format_rgb() {
    let folder =
        WallFolder::new("display = 'hub75';programme = 'classics';delay = 10;brightness = 99");
    let written =
        life("stream --config wall.toml -n 20").current_dir(&folder.0).output().unwrap().stdout;
    assert!(written == folder.frames(21).concat().as_flattened());
}

#[test]
fn a_host_that_is_slow_or_is_something_else_gets_a_clear_message() {
    let elsewhere = Wled::matrix(8, 8, 0);
    let redirect = format!(
        "HTTP/1.1 302 Found\r\nLocation: http://127.0.0.1:{}/json/info\r\nContent-Length: 0\r\n\r\n",
        elsewhere.port
    );
    for (answer, words) in [
        (None, "does not answer"),
        (Some(ok("<html>A printer</html>")), "not as a WLED does"),
        (Some(redirect), "not as a WLED does"),
        (Some(ok(r#"{"leds":{"count":60}}"#)), "60 LEDs, but is not set up as a matrix"),
        (
            Some(ok(r#"{"leds":{"count":1,"matrix":{"w":99999,"h":0}}}"#)),
            "99999x0, which cannot be",
        ),
    ] {
        let wled = Wled::start(1, answer);
        WallFolder::new("")
            .run(&format!("stream --to 127.0.0.1:{}", wled.port))
            .assert_refused(1, &["127.0.0.1", words]);
    }
    assert!(elsewhere.requests.try_recv().is_err());
    WallFolder::new("").run("stream --to 127.0.0.1:99999").assert_refused(2, &["a port is"]);
}

#[test]
fn a_slow_wall_sends_its_frame_again_before_the_next() {
    let (folder, mut wled) =
        (WallFolder::new("display = 'ws2812:8x8';delay = 100000"), Wled::matrix(8, 8, 0));
    let _running = stream(&folder, &wled, "");
    let first = folder.frames(1).remove(0);
    assert!((0..3).all(|_| wled.next_frame() == first) && wled.requests.try_recv().is_err());
}

#[test]
fn it_outlasts_a_host_that_goes_away() {
    let (folder, mut wled) =
        (WallFolder::new("display = 'ws2812:8x8';delay = 20"), Wled::matrix(8, 8, 0));
    let mut running = stream(&folder, &wled, "");
    wled.next_frame();
    wled.socket = None;
    hear(&mut running, "is not taking frames");
    wled.come_back();
    assert!((0..500).any(|_| wled.next_frame() != [[0; 3]; 64]));
}

#[test]
fn it_takes_up_a_saved_config_and_plays_on_past_a_wrong_one() {
    let block =
        |colour: &str| format!("delay = 20\ntheme = '{colour}'\n[[act]]\npattern = 'block'");
    let (folder, mut wled) = (WallFolder::new(&block("red")), Wled::matrix(8, 8, 850));
    let mut running = stream(&folder, &wled, "");
    let mut shows = |channel: usize| {
        (0..3000).any(|_| wled.next_frame().iter().any(|pixel| pixel[channel] > 200))
    };
    assert!(shows(0));
    folder.write("wall.toml", block("bleu"));
    hear(&mut running, "line 2: `theme`");
    assert!(shows(0));
    folder.write("wall.toml", block("blue"));
    assert!(shows(2));
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_the_panel_dark() {
    let (folder, mut wled) = (WallFolder::new("delay = 100000"), Wled::matrix(8, 8, 0));
    let mut running = stream(&folder, &wled, "");
    assert!(wled.next_frame() != [[0; 3]; 64]);
    Command::new("kill").args(["-INT", &running.0.id().to_string()]).status().unwrap();
    assert!((0..20).any(|_| wled.next_frame() == [[0; 3]; 64]));
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    let request = wled.requests.iter().nth(1).unwrap();
    assert!(request.starts_with("POST /json/state ") && request.ends_with(r#"{"on":false}"#));
}
