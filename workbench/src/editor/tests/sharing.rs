use super::*;
use crate::config::link::Link;

#[test]
fn a_link_keeps_any_density() {
    for typed in ["0%", "30%", "12.5%", "33.33%", "0.002%", "100%"] {
        let (drawing, wall) =
            (open(&format!("--density {typed}")), open(&format!("--density {typed} --show")));
        for fields in [drawing.drawing.link(0).unwrap(), wall.wall.link()] {
            let config = Checked::new(Link::parse(&fields).unwrap().written);
            assert_eq!(config.start_options().density, parse_density(typed).ok(), "{typed}");
            assert!(fields.contains(&("density".to_owned(), typed.to_owned())), "{fields:?}");
        }
    }
}
