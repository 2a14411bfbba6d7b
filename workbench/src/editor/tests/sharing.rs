use super::*;
use crate::config::link::Link;

#[test]
fn a_link_keeps_any_density() {
    for typed in ["0%", "30%", "12.5%", "33.33%", "0.002%", "100%"] {
        for mode in ["", "--show"] {
            let fields = open(&format!("--density {typed} {mode}")).link(0).unwrap();
            let link = Link::parse(&fields).unwrap();
            assert_eq!(link.config.density, parse_density(typed).ok(), "{typed} {mode}");
            assert!(fields.contains(&("density".to_owned(), typed.to_owned())), "{fields:?}");
        }
    }
}
