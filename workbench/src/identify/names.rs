//! What people call the common objects.

use embedded_life::rule::{AnyRule, Family};

use super::{apgcode, cells_of};
use crate::read::builtin;
use crate::universe::Universe;

/// No built-in pattern has more cells.
const MAX_POPULATION: u128 = 200;

const BY_APGCODE: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big s"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

/// These are names of shapes on the square grid, with two states.
pub fn of_apgcode(code: &str, rule: AnyRule) -> Option<&'static str> {
    if rule.states() > 2 || !rule.table().is_isotropic() {
        return None;
    }
    BY_APGCODE.iter().find(|(known, _)| *known == code).map(|&(_, name)| name)
}

/// The built-in pattern that has this very shape and rule, in any orientation.
pub fn of_shape(universe: &Universe) -> Option<&'static str> {
    if universe.population() > MAX_POPULATION || !apgcode::has_codes(universe.rule()) {
        return None;
    }
    let spelling = apgcode::best_spelling(&cells_of(universe), universe.rule())?;
    let is_same = |named: &&builtin::BuiltIn| {
        named.rule.unwrap_or_default() == universe.rule()
            && apgcode::best_spelling(&named.cells, universe.rule()).as_ref() == Some(&spelling)
    };
    builtin::all().iter().find(is_same).map(|named| named.name)
}

#[cfg(test)]
mod tests {
    use crate::identify::survey::survey;
    use crate::read::start::{Output, from_text};
    use crate::universe::pace::Pace;

    #[test]
    fn each_name_belongs_to_the_code_of_an_object() {
        let pace = Pace::unhurried();
        for &(code, name) in super::BY_APGCODE {
            let universe = from_text(code, &Default::default(), Output::Anywhere).unwrap().universe;
            let findings = pace.finish(survey(universe, None, &pace));
            assert_eq!((findings.apgcode.as_deref(), findings.known_as), (Some(code), Some(name)));
        }
    }
}
