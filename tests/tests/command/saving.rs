//! Saving loses nothing: no comment, no link, and no run.

use std::fs;

use life_tests::programs::{life, outcome_of, output_of};

const CELLS: &str = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";

#[test]
fn the_name_discoverer_and_comments_pass_through_every_format_but_are_not_printed() {
    let folder = tempfile::tempdir().unwrap();
    let notes = "#N Glider\n#O Richard Guy\n#C It flies.\n#C\n#C   Indented, in café French.\n";
    fs::write(folder.path().join("a.rle"), format!("{notes}{CELLS} Found in 1969.")).unwrap();
    for (from, to) in
        [("a.rle", "a.rle"), ("a.rle", "b.cells"), ("b.cells", "c.mc"), ("c.mc", "d.rle")]
    {
        output_of(life(&format!("run {from} -n 4 -o {to}")).current_dir(&folder));
    }
    let saved = fs::read_to_string(folder.path().join("d.rle")).unwrap();
    assert_eq!(saved, format!("#CXRLE Pos=3,3 Gen=16\n{notes}#C Found in 1969.\n{CELLS}\n"));
    assert_eq!(
        output_of(life("run d.rle").current_dir(&folder)),
        format!("#CXRLE Pos=3,3 Gen=16\n{CELLS}\n")
    );
}

#[test]
fn comment_text_never_turns_into_cells_or_directives() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| output_of(life(&format!("run {args}")).current_dir(&folder));
    let body = "#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n";
    for comment in [
        "Rule: B2/S",
        "0,1,0",
        "OOO",
        "a<br>OOO",
        "x = 1, y = 1",
        "XRLE Pos=9,9",
        "a\u{2028}3o!",
        "[code]",
        "Name: B",
        "```",
    ] {
        fs::write(folder.path().join("a.mc"), format!("[M2]\n#N A\n#C {comment}\n{body}")).unwrap();
        for name in ["b.rle", "b.cells", "b.mc"] {
            run(&format!("a.mc -o {name}"));
            assert_eq!(run(name), run("a.mc"), "{comment} in {name}");
            let last_word =
                comment.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
            assert!(
                fs::read_to_string(folder.path().join(name))
                    .unwrap()
                    .contains(last_word.unwrap_or(""))
            );
        }
    }
}

#[test]
fn a_saved_cells_file_that_has_lost_its_end_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for start in ["glider", "glider --size 9"] {
        let text = output_of(&mut life(&format!("run {start} --format cells")));
        for lost in [3, text.len() / 2] {
            fs::write(folder.path().join("cut.cells"), &text[..text.len() - lost]).unwrap();
            outcome_of(life("run cut.cells").current_dir(&folder))
                .assert_refused(1, &["cut short"]);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("links")).unwrap();
    std::os::unix::fs::symlink("../target.rle", folder.path().join("links/link.rle")).unwrap();
    output_of(life("run block -o links/link.rle").current_dir(&folder));
    assert!(
        folder.path().join("links/link.rle").is_symlink()
            && folder.path().join("target.rle").is_file()
    );
}

#[test]
fn no_save_destroys_what_it_was_read_from() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, loss) in [
        ("g.json", "[[0,1,0],[0,0,1],[1,1,1]]", "without its cells"),
        ("g.csv", "0,1,0\n0,0,1\n1,1,1\n", "without its cells"),
        ("g.rle", "x = 3, y = 1, rule = LifeHistory\nABC!", "marks"),
        ("two.rle", "x = 3, y = 1\n3o!\nx = 1, y = 2\no$o!", "besides one pattern"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        // A run this long would never end, so it is refused before it.
        let mut by_name = life(&format!("run {name} --size 64 -n 1e18 -o ./{name}"));
        let mut piped = life(&format!("run - --size 64 -n 1e18 -o {name}"));
        for command in [&mut by_name, piped.stdin(fs::File::open(&path).unwrap())] {
            outcome_of(command.current_dir(&folder)).assert_refused(1, &[name, loss]);
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
    fs::write(folder.path().join("bare.rle"), "bo$2bo$3o!").unwrap();
    output_of(life("run bare.rle -n 4 -o bare.rle").current_dir(&folder));
}

#[test]
fn a_result_that_its_format_cannot_hold_is_kept_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let wanted = output_of(&mut life("run gosper-gun -n 1e6 --format json"));
    for (asked, kept) in [("gun.cells", "gun.mc"), ("gun.png", "gun-1.mc")] {
        outcome_of(life(&format!("run gosper-gun -n 1e6 -o {asked}")).current_dir(&folder))
            .assert_refused(1, &[asked, "too large", &format!("saved in {kept} instead")]);
        assert_eq!(
            output_of(life(&format!("run {kept} --format json")).current_dir(&folder)),
            wanted
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
