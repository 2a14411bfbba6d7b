//! Random sequences in two tabs, under the rule that no cell placed by hand is lost unasked.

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
}

fn act(tab: &mut Tab, pick: &mut impl FnMut(usize) -> usize) -> Effect {
    let board = tab.controls.board_area();
    let middle = pos2(board.center().x as f32, board.center().y as f32);
    let place = middle + vec2(pick(100) as f32 - 50.0, pick(100) as f32 - 50.0);
    match pick(16) {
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
            return Effect::Alters;
        }
        7..=9 => {
            tab.run(&[[Step, Step, Step, StepBack, Rewind, Random, Clear, SwitchShow][pick(8)]])
        }
        10 => {
            let before = (tab.cells(), tab.bench.plays_show(), tab.bench.can(Redo));
            tab.pinch(place);
            assert_eq!((tab.cells(), tab.bench.plays_show(), tab.bench.can(Redo)), before);
        }
        11 => {
            if !tab.bench.has_sidebar() {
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
        13 => tab.reload(),
        14 => *tab = Tab::visit(&tab.browser, ["", "size=24&density=0&n=0"][pick(2)], None, PHONE),
        _ => {
            let list = crate::drawings::list(&*tab.browser);
            if let Some((key, _)) = list.get(pick(3)) {
                tab.bench.open_drawing(key);
            }
        }
    }
    Effect::Spares
}

#[test]
fn no_cell_placed_by_hand_is_lost() {
    let mut rng = crate::universe::generator(1);
    let mut pick = |bound: usize| rng.next_u32() as usize % bound;
    for round in 0..4 {
        let browser = Rc::default();
        let mut tabs = [(); 2].map(|()| Tab::visit(&browser, "size=24&density=0&n=0", None, PHONE));
        let mut owed = BTreeSet::new();
        for turn in 0..100 {
            let tab = &mut tabs[pick(2)];
            let before = tab.cells();
            let effect = act(tab, &mut pick);
            tab.bench.close_dialog();
            if tab.bench.is_running() {
                tab.run(&[Pause]);
            }
            match effect {
                _ if tab.cells() == before => {}
                Effect::Edits => {
                    owed.remove(&before);
                    owed.extend(Some(tab.cells()).filter(|cells| cells != "!"));
                }
                Effect::Alters => drop(owed.remove(&before)),
                Effect::Spares => {}
            }
            let kept = BTreeSet::from_iter(tab.kept());
            assert!(
                kept.is_superset(&owed),
                "round {round}, turn {turn}: {:?}",
                Vec::from_iter(owed.difference(&kept))
            );
        }
        assert!(owed.len() >= 3, "round {round} drew too little to prove anything");
    }
}
