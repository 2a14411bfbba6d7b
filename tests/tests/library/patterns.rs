//! The core's own reader and writer of RLE and `.cells`.

use embedded_life::pattern::Bounds;
use embedded_life::rule::{AnyRule, Generations};
use embedded_life::{Board, Edges, Pattern, Rule, board::Density, pattern::Rle};
use life_tests::boards::{empty, from_art, from_naive, from_saved, live, picker, rng};
use life_tests::naive::Naive;
use life_tests::states::States;

#[test]
fn rle_keeps_cells_position_rule_edges_and_generation() {
    let mut pick = picker(1);
    for case in 0..500 {
        let (width, height) = (1 + pick(140) as usize, 1 + pick(12) as usize);
        let (mut board, rule, edges) =
            from_naive(&Naive::random(width, height, case % 2 == 0, &mut pick));
        board.randomize_with(
            &mut rng(case),
            Density::new([0.0, 0.005, 0.5, 0.99, 1.0][pick(5) as usize]).unwrap(),
        );
        let generation = u64::MAX >> pick(64);
        let bounds = Bounds::new(width, height, edges);
        let rle = Rle::new(&board, rule, edges, generation).to_string();
        assert!(rle.lines().all(|line| line.len() <= 70));
        for text in [rle, format!("!Rule: {rule}:{bounds} Gen={generation}\n{board}")] {
            let pattern = Pattern::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(
                (pattern.rule(), pattern.bounds().unwrap().edges, pattern.generation()),
                (Some(rule), edges, generation)
            );
            assert_eq!(from_saved(&text), board, "{text}");
        }
    }
}

/// Files that have been saved in these forms must always open.
#[test]
fn the_saved_forms_are_pinned() {
    let (board, rule) = (from_art(&[".....", "..OO.", ".....", "....O"]), Rule::new(&[3, 6], &[]));
    let rle = "#CXRLE Pos=0,-1 Gen=9\nx = 3, y = 3, rule = B36/S:P5,4\n2o2$2bo!\n";
    let cells = "!Rule: B36/S:P5,4 Gen=9\n.....\n..OO.\n.....\n....O\n";
    assert_eq!(Rle::new(&board, rule, Edges::Dead, 9).to_string(), rle);
    assert_eq!([from_saved(rle), from_saved(cells)], [board.clone(), board]);
}

#[test]
fn a_position_counts_only_on_its_own_board() {
    let pattern = Pattern::parse("#CXRLE Pos=-2,-2\nx = 1, y = 1, rule = B3/S23:T4\no!").unwrap();
    for (side, at) in [(4, 0), (5, 2)] {
        let mut board = empty(side, side);
        pattern.load(&mut board).unwrap();
        assert!(board.get(at, at));
    }
}

#[test]
fn files_as_golly_and_lifewiki_write_them_read_with_any_line_ends() {
    for text in [
        "#N Glider\n#C A comment!\nx = 3, y = 3, rule = B3/S23\nbo$2b\no$3o!\nMore words",
        "\u{feff}#CXRLE Pos=-1,-1\nx=3,y=3,rule=Life\nbob$2bo$3o!",
        "x = 3, y = 3, rule = LifeHistory\nBA$2BC$A2E!",
        "!Name: Glider\n!\n.O\n..O \nOOO\n\n",
        "bo$2bo$3o!",
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let mut board = empty(3, 3);
            Pattern::parse(&text.replace('\n', line_end)).unwrap().load(&mut board).unwrap();
            assert_eq!(board, from_art(&[".O.", "..O", "OOO"]), "{text:?}");
        }
    }
    let remarks =
        Pattern::parse("#N Glider\n#CXRLE Gen=1\n#O Guy\nx = 1, y = 1\no!").unwrap().remarks();
    assert_eq!(Vec::from_iter(remarks), ["#N Glider", "#O Guy"]);
}

#[test]
fn any_other_text_is_refused_with_its_place() {
    const OTHER: &str = "this is neither RLE nor .cells; embedded-life-formats reads more";
    const CUT: &str = "the pattern is cut short: it has fewer cells than its header says";
    for (text, place, cause) in [
        ("", (1, 1), "expected the cells of a pattern"),
        ("x = 3, y = 3\r\nbo$2b?o!", (2, 6), OTHER),
        ("0 1 0\n0 0 1\n1 1 1", (1, 1), CUT),
        ("#Life 1.06\n0 -1", (2, 3), OTHER),
        ("#Life 1.05\n#P 0 0\n**\n#P 5 5\n**", (4, 1), OTHER),
        (".O.\n. O", (2, 2), OTHER),
        ("x = 3, y = 3\nbo$2bo", (2, 7), CUT),
        ("!Rule: B3/S23:T4,2 Gen=0\n.O..\nOO", (3, 3), CUT),
        ("x = 2, y = 1\nAB!", (2, 2), "the rule has no state 2"),
        ("99999999999999999999o!", (1, 1), "the number is too large"),
        (
            "x = 1, y = 1, rule = B3/S23:K4*,4\no!",
            (1, 29),
            "only a finite torus (:TW,H) or plane (:PW,H) is supported",
        ),
        (
            "x = 1, y = 1, rule = /2/3\no!",
            (1, 22),
            "cannot run the rule: it is a Generations rule of 3 states, and there is room for 2",
        ),
    ] {
        let expected = format!("line {}, column {}: {cause}", place.0, place.1);
        assert_eq!(Pattern::parse(text).unwrap_err().to_string(), expected, "{text:?}");
    }
}

#[test]
fn damaged_text_gives_an_error_or_the_cells_that_the_formats_crate_reads() {
    let (mut pick, noise) = (picker(1), b"bo$!#xy=,:T09-.O* \n\rA");
    for case in 0..20_000 {
        let texts = ["#N a\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!", "!a\n.O\n..O\nOOO"];
        let mut text = texts[case % 2].as_bytes().to_vec();
        let at = pick(text.len() as u32) as usize;
        text.splice(at..at + pick(2) as usize, [noise[pick(noise.len() as u32) as usize]]);
        let theirs = embedded_life_formats::read(&text[..], &Default::default());
        let text = String::from_utf8(text).unwrap();
        if let (Ok(ours), Ok(theirs)) = (Pattern::parse(&text), theirs) {
            let corner = theirs.cells.census().area.unwrap_or_default();
            let mut cells = Vec::new();
            ours.for_each_run(|xs, y, state| {
                cells.extend(xs.map(|x| (corner.x + x as i64, corner.y + y as i64, state)))
            });
            assert_eq!(cells, Vec::from_iter(theirs.cells.cells()), "{text:?}");
        }
    }
}

#[test]
fn dying_cells_are_written_and_read_but_never_put_on_two_states() {
    let mut pick = picker(2);
    let states = States::from_fn(40, 5, |_, _| pick(200) as u8 * pick(2) as u8);
    let text =
        Rle::new(&states.grid(), Generations::new(Rule::LIFE, 200), Edges::Wrap, 0).to_string();
    let pattern = Pattern::parse_under(&text, AnyRule::LIFE).unwrap();
    let mut board = States::from_fn(40, 5, |_, _| 7).grid();
    pattern.load(&mut board).unwrap();
    assert_eq!(States::of(&board), states);
    assert!(pattern.load(&mut empty(40, 5)).is_err());
}

#[test]
fn files_of_format_version_1_open_whole() {
    for text in [
        include_str!("../../fixtures/bounded-1.rle"),
        include_str!("../../fixtures/bounded-1.cells"),
    ] {
        let pattern = Pattern::parse(text).unwrap();
        assert_eq!(pattern.rule(), Some(Rule::new(&[3, 6], &[2, 3])));
        assert_eq!(
            (pattern.generation(), pattern.bounds()),
            (5, Some(Bounds::new(8, 6, Edges::Dead)))
        );
        assert_eq!(live(&from_saved(text)), [(4, 4), (6, 4), (5, 5), (6, 5)].into());
    }
}
