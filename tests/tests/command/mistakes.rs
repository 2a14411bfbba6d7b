//! Configs as people first write them.

use std::fs;

use life_tests::programs::{Outcome, life, outcome_of};

/// `life run` and these arguments, in a folder where `life.toml.txt` has this text.
fn run(config: &str, args: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("life.toml.txt"), config).unwrap();
    outcome_of(life(&format!("run {args}")).current_dir(&folder))
}

#[test]
fn each_mistake_is_named_with_what_to_write() {
    for (config, naming) in [
        ("[[acts]]\ntext = 'A'", "line 1: there is no option `acts`; write `[[act]]`"),
        ("seed = 1\ntext = 'A'", "line 2: there is no option `text`; it belongs in an act"),
        ("txet = 'A'", "did you mean `text`? That belongs in an act"),
        ("[[act]]\ndelay = 5", "it belongs above the first [[act]]"),
        ("colours = 'red'", "did you mean `theme`?"),
        ("[[act]]\ntext = “HELLO”", "line 2: it has curly quotes"),
        ("[[act]]\ntext = \"HELLO”", "line 2: it has curly quotes"),
        ("display = 'ws2812'\nsize = '32x8'", "set `display` to ws2812:32x8"),
        ("brightness = 'dim'", "from 0 to 255, or a percentage such as 50%"),
        ("brightness = '101%'", "from 0 to 255"),
        ("hours-on = '50%'", "expected a whole number from 1 to 24 hours"),
    ] {
        run(config, "--config life.toml.txt --format rgb").assert_refused(1, &[naming]);
    }
    run("", "--display ws2812 --size 32x8").assert_refused(2, &["ws2812:32x8"]);
}

#[test]
fn a_brightness_may_be_a_percentage() {
    let frames = |brightness: &str| {
        let args = "run --show --display ws2812 --seed 1 -n 3 --format rgb --brightness";
        life(&format!("{args} {brightness}")).output().unwrap().stdout
    };
    assert_eq!(frames("50%").len(), 4 * 16 * 16 * 3);
    assert!(
        frames("50%") == frames("128")
            && frames("100%") == frames("255")
            && frames("50%") != frames("50")
    );
}

#[test]
fn a_config_is_known_by_its_content() {
    for config in ["display = \"hub75\"\n", "pins = \"1,2\"\n", "\n[[act]]\npattern = \"3o!\"\n"] {
        let as_typed = format!("\u{feff}# Mine\r\n{}", config.replace('\n', "\r\n"));
        let as_copied =
            format!("```toml\r{}```", config.replace(" = ", "\u{a0}=\u{a0}").replace('\n', "\r"));
        for text in [as_typed, as_copied] {
            assert_eq!(run(&text, "life.toml.txt --format toml").success(), config);
        }
    }
    run("display = “hub75”", "life.toml.txt").assert_refused(1, &["curly quotes"]);
    assert!(
        run("rule = B36/S23, x = 3, y = 1\n3o!", "life.toml.txt")
            .success()
            .contains("B36/S23\n3o!")
    );
}
