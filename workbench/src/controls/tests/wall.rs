use super::*;
use crate::editor::Request;
use crate::export::Format;

#[test]
fn a_phone_builds_a_programme_and_saves_its_firmware() {
    let mut tab = Tab::new("display=ws2812&pattern=glider&n=0", TALL);
    tab.press_all(&["LED wall", "2 Show", "+ The cells in Life", "+ Words"]);
    tab.set("act 1 text", "ADA");
    tab.press_all(&["+ Random cells", "1. A drawing", "3 Power"]);
    tab.set("wall milliamps", "900");
    let expected = "display = \"ws2812\"\nmilliamps = 900\n\n\
        [[act]]\npattern = \"bo$2bo$3o!\"\nrule = \"B3/S23\"\nopening = \"2.5 s\"\n\n\
        [[act]]\ntext = \"ADA\"\n\n[[act]]\nsoup = \"50%\"\n";
    assert_eq!(tab.toml(), expected);
    assert_eq!(tab.bench.census().population, 5);

    assert_eq!(tab.bench.run(Command::SaveFirmware), Some(Request::SaveAs(Format::Uf2)));
    let mut uf2 = Vec::new();
    let (mut export, _) = tab.bench.begin_save(Format::Uf2);
    export.write(&mut uf2, &mut |_| std::ops::ControlFlow::Continue(())).unwrap();
    let mut other = Tab::new(BLANK, LAPTOP);
    other.bench.open_config(&uf2[..], &|_| None).unwrap();
    assert_eq!(other.toml(), expected);
}

#[test]
fn a_wall_comes_back_in_its_own_tab_and_in_a_new_one() {
    let mut tab = Tab::new("", TALL);
    tab.press_all(&["LED wall", "32x8", "3 Power", "5 V, 2 A"]);
    let typed = "display = \"ws2812:32x8\"\nmilliamps = \"2 A\"\nprogramme = \"gallery\"\n";
    let mut other = Tab::visit(&tab.browser, "", None, LAPTOP);
    assert_eq!((other.toml().as_str(), other.bench.shows_wall()), (typed, true));

    other.bench.open_config(&b"display = 'hub75'"[..], &|_| None).unwrap();
    other.reload();
    tab.reload();
    assert_eq!([tab.toml(), other.toml()], [typed, "display = \"hub75\"\n"]);
    assert_eq!(tab.kept_walls(), [other.toml(), tab.toml()]);
}

#[test]
fn a_links_wall_outlasts_the_link_and_a_link_to_cells_leaves_the_wall_alone() {
    let mut tab = Tab::new("show&display=hub75&programme=gallery&seed=5", LAPTOP);
    assert_eq!(tab.bench.tab(), None);
    tab.run(&[Command::Clear]);
    tab.draw_row(0, 3);
    tab.reload();
    let linked = "display = \"hub75\"\nprogramme = \"gallery\"\n";
    assert_eq!((tab.toml().as_str(), tab.cells().as_str()), (linked, "3o!"));
    let mut other = Tab::visit(&tab.browser, BLANK, None, LAPTOP);
    other.draw_row(0, 1);
    assert_eq!((other.toml(), other.kept_walls().len()), (tab.toml(), 1));
}

#[test]
fn turns_may_be_typed_before_their_tiles() {
    let mut tab = Tab::new("show&display=ws2812", TALL);
    tab.press("More about the panel");
    tab.set("wall tile-turns", "0,180");
    assert!(tab.find("it has 2 angles, and there are 1 tiles").is_some());
    tab.press("More across");
    assert_eq!(tab.bench.run(Command::SaveFirmware), Some(Request::SaveAs(Format::Uf2)));
    assert_eq!(tab.toml(), "display = \"ws2812:32x16\"\ntiles = \"2x1\"\ntile-turns = \"0,180\"\n");
}

#[test]
fn a_double_click_removes_one_act_and_deletes_nothing() {
    let mut tab = Tab::new("show&act=text%3DA&act=text%3DB", TALL);
    tab.press("2 Show");
    tab.double_click("Remove");
    assert_eq!(tab.toml(), "\n[[act]]\ntext = \"B\"\n");
    tab.run(&[Command::Undo, Command::Drawings]);
    assert_eq!(tab.toml(), "\n[[act]]\ntext = \"A\"\n\n[[act]]\ntext = \"B\"\n");
    tab.double_click("Delete");
    assert!(tab.find("Delete for good").is_some() && tab.kept_walls().len() == 2);
}

#[test]
fn the_walls_of_version_4_become_entries_of_their_own() {
    let entries =
        serde_json::from_str(include_str!("../../../../tests/fixtures/drawings-4-wall.json"))
            .unwrap();
    let mut tab = Tab::visit(&Rc::new(Browser { entries, ..Default::default() }), "", None, LAPTOP);
    tab.reload();
    let wall = "display = \"ws2812:32x8\"\nsize = \"32x8\"\nedges = \"wrap\"\nrule = \"B3/S23\"\n\
        milliamps = 900\ntiles = \"2x1\"\n\n[[act]]\ntext = \"ADA\"\n";
    assert_eq!(
        (tab.toml().as_str(), tab.cells().as_str(), tab.kept_walls().len()),
        (wall, "3o!", 1)
    );
}
