//! No save destroys a file that was read, and no config is changed or misread in silence.

use std::fs;

use life_tests::programs::{Outcome, life, outcome_of};
use tempfile::TempDir;

const WALL: &str = "display = 'ws2812'\nrule = 'B36/S23'\n[[act]]\npattern = 'mine.rle'\n";
const MINE: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("w.toml", WALL);
        folder.write("mine.rle", MINE);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn life(&self, args: &str) -> Outcome {
        outcome_of(life(args).current_dir(&self.0))
    }

    #[track_caller]
    fn assert_keeps(&self, name: &str, args: &str) {
        let before = self.read(name);
        self.life(args).assert_refused(1, &["was read from it"]);
        assert!(self.read(name) == before);
    }
}

#[test]
fn a_config_and_its_patterns_are_not_saved_over() {
    let folder = Folder::new();
    folder.assert_keeps("mine.rle", "run --config w.toml -o mine.rle");
    folder.life("firmware --config w.toml -o w.uf2").success();
    folder.assert_keeps("w.uf2", "firmware --config w.uf2 --programme gallery -o w.uf2");
    folder.life("firmware --config w.uf2 --brightness 99 -o w.uf2").success();
    let kept = folder.life("run --config w.uf2 --format toml").success();
    assert!(kept.contains("brightness = 99") && kept.contains("bo$2bo$3o!"), "{kept}");
}

#[test]
#[cfg(unix)]
fn a_link_leads_to_the_same_file() {
    let folder = Folder::new();
    let at = |name| folder.0.path().join(name);
    std::os::unix::fs::symlink("w.toml", at("soft.uf2")).unwrap();
    std::os::unix::fs::symlink("mine.rle", at("soft.png")).unwrap();
    fs::hard_link(at("w.toml"), at("hard.uf2")).unwrap();
    folder.assert_keeps("w.toml", "firmware --config w.toml -o soft.uf2");
    folder.assert_keeps("w.toml", "firmware --config w.toml -o hard.uf2");
    folder.assert_keeps("mine.rle", "run --config w.toml -o soft.png");
}

#[test]
fn a_pattern_that_is_saved_as_a_config_becomes_its_act() {
    let folder = Folder::new();
    for (command, file) in
        [("run glider", "x.toml"), ("run mine.rle", "y.toml"), ("firmware glider", "x.uf2")]
    {
        folder.life(&format!("{command} --display ws2812 -o {file}")).success();
        assert!(folder.life(&format!("run --config {file}")).success().ends_with("bo$2bo$3o!\n"));
    }
}

#[test]
fn a_pattern_file_that_names_no_rule_follows_the_config() {
    let folder = Folder::new();
    let rule_of =
        |args| folder.life(args).success().split_once("rule = ").unwrap().1[..7].to_owned();
    assert_eq!(rule_of("run --config w.toml"), "B36/S23");
    folder.life("run --config w.toml -o copy.toml").success();
    assert_eq!(rule_of("run --config copy.toml --rule B38/S23"), "B38/S23");
    folder.write("mine.rle", "x = 3, y = 1, rule = B3/S23\n3o!");
    assert_eq!(rule_of("run --config w.toml"), "B3/S23:");
}

#[test]
fn a_config_that_would_not_open_again_is_not_written() {
    let folder = Folder::new();
    folder.life("run --size 700 --seed 1 --edges open -o mine.rle").success();
    folder.write("w.toml", &format!("size = 700\n{}", "[[act]]\npattern = 'mine.rle'\n".repeat(3)));
    folder.life("run --config w.toml -o big.toml").assert_refused(1, &["1 MiB"]);
    assert!(!folder.0.path().join("big.toml").exists());
}

#[test]
fn a_key_with_no_effect_gets_a_warning_in_a_file_and_for_firmware() {
    let folder = Folder::new();
    for (config, key) in [
        ("display = 'oled';milliamps = 900", "`milliamps`"),
        ("display = 'oled';spectrum = 'neon'", "`spectrum`"),
        ("display = 'oled';[[act]];theme = 'ice'", "`theme` of act 1"),
        ("display = 'ws2812';memory = 99", "`memory`"),
        ("display = 'ws2812';programme = 'gallery';rule = 'B2/S'", "`rule`"),
        ("display = 'ws2812';density = 0.2;[[act]];text = 'A'", "`density`"),
        ("display = 'ws2812';serpentine-tiles = true", "`serpentine-tiles`"),
    ] {
        folder.write("x.toml", &config.replace(';', "\n"));
        for command in ["run --config x.toml", "firmware --config x.toml -o x.uf2"] {
            assert!(
                folder.life(command).stderr.contains(&format!("{key} has no effect")),
                "{config}"
            );
        }
    }
    assert!(
        folder
            .life("firmware --display oled --ages -o x.uf2")
            .stderr
            .contains("--ages has no effect")
    );
    assert_eq!(folder.life("firmware --config w.toml -o x.uf2").stderr, "");
}

#[test]
fn nothing_that_was_typed_steers_the_terminal() {
    let folder = Folder::new();
    let is_plain = |outcome: Outcome| {
        let text = outcome.stdout + &outcome.stderr;
        !text.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2067}', '\u{200f}'])
    };
    for code in ["\\u001b[2J", "\\u009b", "\\u202e", "\\u2067", "\\u200f"] {
        for line in [
            "rule = \"B@\"",
            "\"@\" = 1",
            "[[act]]\npattern = \"#C @\\n3o!\"",
            "[[act]]\ntext = \"@\"",
            "[[act]]\npattern = \"@\"",
        ] {
            folder.write("x.toml", &line.replace('@', code));
            assert!(is_plain(folder.life("run --config x.toml --format toml")), "{line} {code}");
        }
    }
    for args in
        ["run --rule B@", "run --theme @", "run --@", "run --hold @", "@", "run --size @", "run @"]
    {
        assert!(is_plain(folder.life(&args.replace('@', "\u{1b}[2J\u{202e}"))), "{args}");
    }
}
