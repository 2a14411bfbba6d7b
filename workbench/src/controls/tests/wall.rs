use super::*;
use crate::editor::Request;
use crate::export::Format;

/// A phone's width, with the height for the whole tab.
const TALL: Vec2 = vec2(390.0, 9000.0);

#[test]
fn a_phone_builds_a_programme_and_saves_its_firmware() {
    let mut tab = Tab::new("display=ws2812&pattern=glider&n=0", TALL);
    for words in ["Panel", "Acts", "+ This drawing", "+ Text"] {
        tab.press(words);
    }
    tab.type_in("act text", "ADA");
    tab.key(Key::Enter);
    tab.type_in("wall milliamps", "900");
    tab.key(Key::Enter);
    tab.press("+ Soup");
    tab.press("Play the show");
    let expected = "display = \"ws2812\"\nmilliamps = 900\n\n\
        [[act]]\npattern = \"bo$2bo$3o!\"\nrule = \"B3/S23\"\nopening = \"2.5 s\"\n\n\
        [[act]]\ntext = \"ADA\"\n\n[[act]]\nsoup = \"50%\"\n";
    assert_eq!(tab.bench.config().to_toml().unwrap(), expected);
    assert_eq!(tab.bench.census().population, 5);

    assert_eq!(tab.bench.run(Command::SaveFirmware), Some(Request::SaveAs(Format::Uf2)));
    let mut uf2 = Vec::new();
    let (mut export, _) = tab.bench.begin_save(Format::Uf2);
    export.write(&mut uf2, &mut |_| std::ops::ControlFlow::Continue(())).unwrap();
    let mut other = Tab::new(BLANK, LAPTOP);
    other.bench.open_config(&uf2[..], &|_| None).unwrap();
    assert_eq!(other.bench.config().to_toml().unwrap(), expected);
}
