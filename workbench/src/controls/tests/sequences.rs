//! Random sequences in two tabs, under the rule that nothing typed or drawn is lost unasked.

use std::collections::BTreeSet;

use rand_xoshiro::rand_core::Rng;

use super::Command::*;
use super::*;
use crate::editor::commands::Tool;
use crate::export::{Format, saving::Saved};

/// What an action may do to the cells that were on the board.
enum Effect {
    /// The user has drawn others in their place.
    Edits,
    /// The user has taken them back, or changed their setting.
    Alters,
    /// They may leave the board, but must not be lost.
    Spares,
    /// The user has changed the wall, and nothing else.
    EditsWall,
    /// The user has opened another, and this one must not be lost.
    ReplacesWall,
}

fn act(tab: &mut Tab, pick: &mut impl FnMut(usize) -> usize) -> Effect {
    let board = tab.controls.board_area();
    let middle = pos2(board.center().x as f32, board.center().y as f32);
    let place = middle + vec2(pick(100) as f32 - 50.0, pick(100) as f32 - 50.0);
    match pick(22) {
        0..=3 => {
            tab.run(&[Use(Tool::Draw), Fit]);
            tab.drag(place, place + vec2(pick(60) as f32, 0.0));
            return Effect::Edits;
        }
        4 => {
            tab.run(&[SelectAll, [Rotate, Flip][pick(2)], [PutDown, Cancel][pick(2)]]);
            return Effect::Edits;
        }
        5 | 6 => {
            tab.run(&[[Undo, Undo, Redo, SwitchEdges][pick(4)]]);
            return if tab.bench.shows_wall() { Effect::EditsWall } else { Effect::Alters };
        }
        7..=9 => {
            tab.run(&[[Step, Step, Step, StepBack, Rewind, Random, Clear, SwitchShow][pick(8)]])
        }
        10 => {
            let before = (tab.cells(), tab.bench.shows_wall(), tab.bench.can(Redo));
            tab.pinch(place);
            assert_eq!((tab.cells(), tab.bench.shows_wall(), tab.bench.can(Redo)), before);
        }
        11 => {
            tab.run(&[Use(Tool::Draw)]);
            if !tab.bench.layout.has_sidebar() {
                tab.press("Board");
            }
            let (name, text) =
                [("rule", "HighLife"), ("rule", "Life"), ("size", "24"), ("size", "30")][pick(4)];
            tab.type_in(name, text);
            tab.key(Key::Enter);
        }
        12 => {
            let (_, handle) = tab.bench.begin_save(Format::Text(FileFormat::Rle));
            tab.bench.end_save(&handle, Ok(Saved::As("mine.rle".into())));
        }
        13 | 14 => {
            let (wall, was_edited) =
                (tab.toml(), tab.bench.tab().is_some_and(|own| own.wall.is_some()));
            tab.reload();
            assert!(!was_edited || tab.toml() == wall, "a tab reloads its own wall");
            return Effect::ReplacesWall;
        }
        15 => {
            *tab = Tab::visit(
                &tab.browser,
                ["", "size=24&density=0&n=0", "show&display=ws2812&n=0"][pick(3)],
                None,
                PHONE,
            );
            return Effect::ReplacesWall;
        }
        16..=18 => {
            let options = [
                ("display", "ws2812:16x8"),
                ("display", "hub75:32x16"),
                ("tiles", "2x1"),
                ("tile-turns", "0,90"),
                ("delay", "soon"),
                ("delay", "40"),
                ("pins", "7"),
            ];
            let (key, text) = options[pick(options.len())];
            tab.bench.shown_wall().set(embedded_life_wall::Key::of_wall(key), Some(text));
            tab.settle();
            return Effect::EditsWall;
        }
        19 => {
            tab.bench
                .open_config(format!("size = 12\nhold = {}", pick(1000)).as_bytes(), &|_| None)
                .unwrap();
            return Effect::ReplacesWall;
        }
        _ => {
            let list = crate::storage::list(&*tab.browser);
            if let Some((key, _)) = list.get(pick(3)) {
                tab.bench.open_kept(key);
            }
            return Effect::ReplacesWall;
        }
    }
    Effect::Spares
}

#[test]
fn nothing_typed_or_drawn_is_lost() {
    let mut rng = crate::universe::generator(1);
    let mut pick = |bound: usize| rng.next_u32() as usize % bound;
    for round in 0..4 {
        let browser = Rc::default();
        let mut tabs = [(); 2].map(|()| Tab::visit(&browser, "size=24&density=0&n=0", None, PHONE));
        let (mut owed, mut owed_walls) = (BTreeSet::new(), BTreeSet::new());
        for turn in 0..150 {
            let tab = &mut tabs[pick(2)];
            let (before, wall_before) = (tab.cells(), tab.toml());
            let effect = act(tab, &mut pick);
            tab.bench.messages.take_dialog();
            if tab.bench.is_running() {
                tab.run(&[Pause]);
            }
            match effect {
                _ if tab.toml() == wall_before => {}
                Effect::EditsWall => {
                    owed_walls.remove(&wall_before);
                    owed_walls.insert(tab.toml());
                }
                Effect::ReplacesWall => {}
                _ => panic!("round {round}, turn {turn}: the wall changed behind its owner's back"),
            }
            assert!(
                BTreeSet::from_iter(tab.kept_walls()).is_superset(&owed_walls),
                "round {round}, turn {turn}"
            );
            match effect {
                _ if tab.cells() == before => {}
                Effect::Edits => {
                    owed.remove(&before);
                    owed.extend(Some(tab.cells()).filter(|cells| cells != "!"));
                }
                Effect::Alters => drop(owed.remove(&before)),
                Effect::Spares | Effect::ReplacesWall => {}
                Effect::EditsWall => {
                    panic!("round {round}, turn {turn}: the wall changed the drawing")
                }
            }
            let kept = BTreeSet::from_iter(tab.kept());
            assert!(
                kept.is_superset(&owed),
                "round {round}, turn {turn}: {:?}",
                Vec::from_iter(owed.difference(&kept))
            );
        }
        assert!(
            owed.len() >= 3 && owed_walls.len() >= 2,
            "round {round} did too little to prove anything"
        );
    }
}
