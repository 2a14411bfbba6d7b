//! Pattern text as people really have it.

use embedded_life::Rule;
use embedded_life_formats::{Extra, Notes, ReadError, Warning};

use crate::{art_of, picker, read};

const GLIDER: &str = ".O./..O/OOO";
const LIFE: &str = "B3/S23";

#[track_caller]
fn assert_reads(text: &str, cells: &str, rule: &str) {
    let pattern = read(text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!((&*art_of(&pattern), &*pattern.rule.to_string()), (cells, rule), "{text:?}");
}

macro_rules! reads {
    ($($name:ident: $text:expr => $cells:expr, $rule:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_reads($text, $cells, $rule);
        }
    )*};
}

reads! {
    standard_rle: "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" => GLIDER, LIFE;
    header_without_spaces: "x=3,y=3,rule=B3/S23\nbo$2bo$3o!\n" => GLIDER, LIFE;
    capitals_in_the_header: "X = 3, Y = 3, Rule = B36/S23\nbo$2bo$3o!\n" => GLIDER, "B36/S23";
    indented_paste: "    x = 3, y = 3, rule = B3/S23\n    bo$2bo$3o!\n" => GLIDER, LIFE;
    header_and_body_on_one_line: "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!\n" => GLIDER, LIFE;
    header_understates_the_size: "x = 0, y = 0\nbo$2bo$3o!\n" => GLIDER, LIFE;
    no_header: "4o!\n" => "OOOO", LIFE;
    no_closing_mark: "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o\n" => GLIDER, LIFE;
    prose_after_the_closing_mark: "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nFound by accident, 3 boats to follow\n" => GLIDER, LIFE;
    count_before_a_row_end: "x = 1, y = 4\no3$o!\n" => "O/././O", LIFE;
    line_break_inside_a_count: "x = 12, y = 1\n1\n2o!\n" => "OOOOOOOOOOOO", LIFE;
    spaces_between_runs: "x = 3, y = 3, rule = B3/S23\nb o $ 2b o $ 3o !\n" => GLIDER, LIFE;
    comment_inside_the_body: "x = 3, y = 3, rule = B3/S23\nbo$\n#C 2 rows to go\n2bo$3o!\n" => GLIDER, LIFE;
    windows_line_ends_and_bom: "\u{feff}x = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n" => GLIDER, LIFE;
    old_mac_line_ends: "x = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r" => GLIDER, LIFE;
    forum_code_tags: "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]\n" => GLIDER, LIFE;
    forum_page_text_above_the_header: "Code: Select all\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" => GLIDER, LIFE;
    rule_on_an_hash_r_line: "#r 23/36\nx = 3, y = 3\nbo$2bo$3o!\n" => GLIDER, "B36/S23";
    lifehistory_with_trail_states: "x = 4, y = 3, rule = LifeHistory\nBA$2BCD$A2E!\n" => GLIDER, LIFE;
    plaintext: "!Name: Glider\n.O\n..O\nOOO\n" => GLIDER, LIFE;
    plaintext_with_stars: "!Name: Glider\n.*.\n..*\n***\n" => GLIDER, LIFE;
    plaintext_with_an_empty_row: "!two bars\nOO\n\nOO\n" => "OO/../OO", LIFE;
    matrix_of_0_and_1: "0 1 0\n0 0 1\n1 1 1\n" => GLIDER, LIFE;
    life_1_05_two_blocks: "#Life 1.05\n#R 23/36\n#P -2 0\n**\n#P 2 1\n*\n" => "OO.../....O", "B36/S23";
    life_1_06: "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n" => GLIDER, LIFE;
    apgcode: "xs4_33\n" => "OO/OO", LIFE;
    survival_first_rule: "x = 3, y = 3, rule = 23/3\nbo$2bo$3o!\n" => GLIDER, LIFE;
    rule_without_a_slash: "x = 3, y = 3, rule = b3s23\nbo$2bo$3o!\n" => GLIDER, LIFE;
    rule_with_s_first: "x = 3, y = 3, rule = S245/B368\nbo$2bo$3o!\n" => GLIDER, "B368/S245";
    rule_with_spaces: "x = 3, y = 3, rule = B3 / S23\nbo$2bo$3o!\n" => GLIDER, LIFE;
    rule_by_name: "x = 3, y = 3, rule = HighLife\nbo$2bo$3o!\n" => GLIDER, "B36/S23";
    empty_survival_list: "x = 3, y = 3, rule = B2/S\nbo$2bo$3o!\n" => GLIDER, "B2/S";
    words_before_the_header_on_its_line: "Try this: x = 3, y = 3, rule = Day & Night bo$2bo$3o!" => GLIDER, "B3678/S34678";
    remark_about_coordinates: "It is at x = 4, y = 9 now\nx = 3, y = 3\nbo$2bo$3o!" => GLIDER, LIFE;
    wrapped_header: "x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!" => GLIDER, "B36/S23";
    header_in_another_order: "rule = B36/S23, y = 3, x = 3\nbo$2bo$3o!" => GLIDER, "B36/S23";
    quoted_rule: "x = 3; y = 3; rule = \"B36/S23\"\nbo$2bo$3o!" => GLIDER, "B36/S23";
    invisible_characters: "x\u{a0}=\u{a0}3, y = 3\nbo$\u{200b}2bo$3o!" => GLIDER, LIFE;
    comment_that_mentions_a_tag: "#C use [code] or `x = 1, y = 1`\nx = 3, y = 3\nbo$2bo$3o!" => GLIDER, LIFE;
    position_on_a_hash_r_line: "#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!" => GLIDER, LIFE;
    hashes_for_cells: "###\n#..\n.#." => "OOO/O../.O.", LIFE;
    comment_border: "#####\n# my glider\n#####\n.O.\n..O\nOOO" => GLIDER, LIFE;
    spaced_dots: ". O .\n. . O\nO O O" => GLIDER, LIFE;
    spreadsheet_rows: "0,1,0\n\"0\";\"0\";\"1\"\n1\t1\t1" => GLIDER, LIFE;
    double_spaced_table: "0 1 0\n\n0 0 1\n\n1 1 1" => GLIDER, LIFE;
    frame_from_the_console: "Generation 10\n.O.\n..O\nOOO" => GLIDER, LIFE;
    array_from_a_program: "[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1],\n]" => GLIDER, LIFE;
    rule_in_a_plaintext_comment: "!Rule: HighLife\n.O.\n..O\nOOO" => GLIDER, "B36/S23";
    signature_after_plaintext: ".O.\n..O\nOOO\n\nThanks, all" => GLIDER, LIFE;
    apgcode_with_gaps_and_strips: "xs3_1w1y01z\n" => "O..O....O", LIFE;
    p_blocks_with_no_life_line: "#r 23/3\n#P 0 0\noo\noo\n#P 5 0\nooo\n" => "OO...OOO/OO......", LIFE;
    size_line_before_a_table: "4 5\n0 0 0 0 0\n0 0 1 0 0\n0 0 0 1 0\n0 1 1 1 0\n" => GLIDER, LIFE;
    size_on_two_lines: "3\n3\n.O.\n..O\nOOO" => GLIDER, LIFE;
    size_with_an_x: "3x3\n010\n001\n111" => GLIDER, LIFE;
    size_made_of_cells: "10 10\n0100000000\n0010000000\n1110000000\n0000000000\n0000000000\n0000000000\n0000000000\n0000000000\n0000000000\n0000000000\n" => GLIDER, LIFE;
    xlife_relative_coordinates: "#R\n  0 -1\n  1  0\n -1  1\n  0  1\n  1  1\n" => GLIDER, LIFE;
    xlife_coordinates_with_offsets: "#A\n1 0\n2 1\n#R 0 2\n0 0\n1 0\n2 0" => GLIDER, LIFE;
    viewer_settings_in_the_header: "x = 3, y = 3, skip = 2, fps = 12\nbo$2bo$3o!\n" => GLIDER, LIFE;
    settings_after_the_rule: "x = 3, y = 3, rule = B36/S23, h = -1, v = 0\nbo$2bo$3o!" => GLIDER, "B36/S23";
    y_for_live_cells: "x = 8, y = 2, rule = B3/S23\n2obxxb2y$2obxxbyy!\n" => "OO.OO.OO/OO.OO.OO", LIFE;
    z_for_live_cells: "x = 3, y = 3\nbz$2bz$3z!" => GLIDER, LIFE;
    json_on_one_line: "[[0,1,0],[0,0,1],[1,1,1]]\n" => GLIDER, LIFE;
    json_of_booleans: "[[false,true,false],[false,false,true],[true,true,true]]" => GLIDER, LIFE;
    json_object: "{\"name\": \"glider\", \"width\": 3, \"board\": [[0,1,0],[0,0,1],[1,1,1]], \"wrap\": true}" => GLIDER, LIFE;
    json_with_a_value_on_each_line: "[\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  1\n ],\n [\n  1,\n  1,\n  1\n ]\n]" => GLIDER, LIFE;
    json_of_strings: "[\".O.\", \"..O\", \"OOO\"]" => GLIDER, LIFE;
    first_row_shares_its_line_with_a_name: "start = [[0, 1, 0],\n         [0, 0, 1],\n         [1, 1, 1]]\n" => GLIDER, LIFE;
    array_in_c: "int glider[3][3] = {{0, 1, 0},\n  {0, 0, 1}, // nose\n  {1, 1, 1}};" => GLIDER, LIFE;
    flat_array_in_c: "uint8_t glider[] = {0, 1, 0,\n  0, 0, 1,\n  1, 1, 1};" => GLIDER, LIFE;
    array_in_java: "int[][] glider = new int[][] {{0, 1, 0},\n{0, 0, 1},\n{1, 1, 1}};" => GLIDER, LIFE;
    array_in_numpy: "glider = np.array([[0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]], dtype=int)\nprint(glider)" => GLIDER, LIFE;
    decimals_in_json: "[[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 1.0, 1.0]]" => GLIDER, LIFE;
    decimals_in_matlab: "[0.0 1.0 0.0; 0.0 0.0 1.0; 1.0 1.0 1.0]" => GLIDER, LIFE;
    decimals_as_numpy_shows_them: "array([[0., 1., 0.],\n  [0., 0., 1.],\n  [1., 1., 1.]])" => GLIDER, LIFE;
    decimals_in_rows_that_numpy_has_folded: "[[0. 1.\n  1. 0.]\n [1. 0.\n  0. 1.]]" => ".OO./O..O", LIFE;
    tuples_in_python: "glider = ((0, 1, 0),\n  (0, 0, 1),\n  (1, 1, 1))" => GLIDER, LIFE;
    array_in_rust: "let glider: Vec<Vec<u8>> = vec![vec![0, 1, 0],\n  vec![0, 0, 1],\n  vec![1, 1, 1]];" => GLIDER, LIFE;
    array_in_javascript: "const glider = [\".O.\",\n  \"..O\",\n  \"OOO\"];" => GLIDER, LIFE;
    array_in_matlab: "glider = [0 1 0; 0 0 1; 1 1 1];" => GLIDER, LIFE;
    array_in_go: "glider := [][]int{{0, 1, 0},\n{0, 0, 1},\n{1, 1, 1}}" => GLIDER, LIFE;
    plus_for_live_cells: ".+.\n..+\n+++\n" => GLIDER, LIFE;
    pedestrian_life: "x = 3, y = 3, rule = PedestrianLife\nbo$2bo$3o!\n" => GLIDER, "B38/S23";
    history_suffix: "x = 3, y = 3, rule = B3/S23History\n.A$.BA$3A!\n" => GLIDER, LIFE;
    spreadsheet_with_blanks: ",1,1,1\n1,1,1,\n" => ".OOO/OOO.", LIFE;
    spreadsheet_with_an_empty_row: ",,,,\n,,1,,\n,,1,,\n,,,,\n,,1,,\n" => "O/O/./O", LIFE;
    spreadsheet_pasted_with_tabs: "\tx\t\n\t\tx\nx\tx\tx\n" => GLIDER, LIFE;
    spreadsheet_with_semicolons: "Version one\n;1;\n;;1\n1;1;1\n" => GLIDER, LIFE;
    rule_line_after_the_size_line: "x = 3, y = 1\n#r 23/36\n3o!\n" => "OOO", "B36/S23";
    births_labelled_alone: "x = 3, y = 3, rule = 23/B3\nbo$2bo$3o!\n" => GLIDER, LIFE;
    survival_labelled_alone: "x = 3, y = 3, rule = S23/3\nbo$2bo$3o!" => GLIDER, LIFE;
    bounds_of_zero: "x = 3, y = 3, rule = B3/S23:T0,0\nbo$2bo$3o!\n" => GLIDER, LIFE;
    title_underlined_with_dashes: "Glider\n------\n.O.\n..O\nOOO" => GLIDER, LIFE;
    title_underlined_with_stars: "Glider\n******\n\n.O.\n..O\nOOO" => GLIDER, LIFE;
    title_above_a_row_of_stars: "Blinker\n***" => "OOO", LIFE;
    title_with_a_reference: "Glider [1]\n.O.\n..O\nOOO" => GLIDER, LIFE;
    title_with_two_references: "Figure [1, 1]\nbo$2bo$3o!" => GLIDER, LIFE;
    semicolons_between_cells_in_brackets: "grid = [\n0;1;0\n0;0;1\n1;1;1\n]" => GLIDER, LIFE;
    plain_rows_after_a_lone_bracket: "grid = [\n0 1 0\n0 0 1\n1 1 1" => GLIDER, LIFE;
    column_in_matlab: "blinker = [1; 1; 1];" => "O/O/O", LIFE;
    caption_that_ends_in_ones_and_zeros: "Generation 100\n010\n001\n111" => GLIDER, LIFE;
    json_with_another_list: r#"{"origin":[0,1],"tags":["ship"],"a":[[1,1],[1,1]]}"# => "OO/OO", LIFE;
    json_with_two_tables: r#"{"ages":[[0,1]],"cells":[[1,1],[1,1]]}"# => "OO/OO", LIFE;
    json_with_a_rule_above: "{\n \"rule\": \"B36\\/S23\",\n \"cells\": [\n  [0,1,0],\n  [0,0,1],\n  [1,1,1]\n ]\n}" => GLIDER, "B36/S23";
    json_with_a_nested_rule_below: r#"{"board":["OO"],"settings":{"Rule":"HighLife"}}"# => "OO", "B36/S23";
    json_with_an_escaped_quote: r#"{"name":"The \"boat\"","cells":[[1,1,0],[1,0,1],[0,1,0]]}"# => "OO./O.O/.O.", LIFE;
    object_in_javascript: "const glider = {name: 'glider', cells: [[0,1,0],\n[0,0,1],\n[1,1,1]]};" => GLIDER, LIFE;
    states_with_no_slash_before_them: "x = 3, y = 1, rule = B2/S345C4\nABC!" => "O23", "345/2/4";
    coordinates_under_life_1_05: "#Life 1.05\n#N\n0 -1\n1 0\n-1 1\n0 1\n1 1\n" => GLIDER, LIFE;
    rows_under_life_1_06: "#Life 1.06\n.*\n..*\n***" => GLIDER, LIFE;
    history_with_no_rule: "x = 4, y = 3, rule = History\nBA$2BAB$3A!\n" => GLIDER, LIFE;
    super_with_high_states: "x = 3, y = 3, rule = LifeSuper\nHM$2XpA$3G!\n" => GLIDER, LIFE;
    negative_sizes: "x = -4, y = -2, rule = B3/S23\nbo$2bo$3o!\n" => GLIDER, LIFE;
    mcell_life_in_colours: "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 8\n#L .B$..C$3A\n" => GLIDER, LIFE;
    mcell_generations: "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L ABC\n" => "O23", "345/2/4";
    mcell_vote: "#MCell 4.00\n#GAME Vote for Life\n#RULE 56789\n#L AA$AA\n" => "OO/OO", "B5678/S45678";
    macrocell_with_a_signature: "[M2] (by hand)\n#R B3/S23\n**$*.*$.*$\n4 1 0 0 0\n\n-- \nSent from a tablet\n" => "OO./O.O/.O.", LIFE;
    macrocell_under_super: "[M2]\n#R LifeSuper\n1 13 25 14 1" => "OO/.O", LIFE;
    apgcode_with_a_rule: "xp2_1z1/b36s23" => "O/././././O", "B36/S23";
}

const GLIDERS: [&str; 6] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!",
    "bo$2bo$3o!",
    "!Name: Glider\n.O\n..O\nOOO",
    "010\n001\n111",
    "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n***",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1",
];

#[test]
fn every_format_reads_in_every_wrapper_line_end_and_letter_case() {
    let wrappers = [
        ("", ""),
        ("\u{feff}\n\n", "\n\n\u{1a}"),
        ("Look: [CODE]", "[/CODE] nice, no?"),
        ("[quote=\"Ann\"][code=rle]\n", "\n[/code][/quote]"),
        ("Here it is\n```rle\n", "\n```\nEnjoy 2 boats"),
        ("```", "```"),
        ("~~~\n", "\n~~~"),
        ("`", "`"),
        ("<pre class=\"x\"><code>", "</code></pre>"),
        ("Code: Select all\n\n", "\n"),
        ("\"", "\""),
    ];
    for glider in GLIDERS
        .into_iter()
        .flat_map(|text| [text.to_owned(), text.to_uppercase(), text.to_lowercase()])
    {
        for (before, after) in wrappers {
            for line_end in ["\n", "\r\n", "\r\r\n", "\r", " \t\n", "<br>", "<br />\n", "\u{2028}"]
            {
                assert_reads(
                    &format!("{before}{}{after}", glider.replace('\n', line_end)),
                    GLIDER,
                    LIFE,
                );
            }
        }
        for margin in ["  ", "\t", "> ", "> > ", "\u{a0}", "&gt; "] {
            assert_reads(
                &format!("{margin}{}", glider.replace('\n', &format!("\n{margin}"))),
                GLIDER,
                LIFE,
            );
        }
    }
}

#[test]
fn rules_read_in_each_common_spelling() {
    for spelling in [
        "B36/S23",
        "b36s23",
        "S23/B36",
        "s32b63",
        "23/36",
        " B 36 / S 23 ",
        "B36_S23",
        "high life",
        "HIGHLIFE",
    ] {
        assert_eq!(spelling.parse(), Ok(Rule::new(&[3, 6], &[2, 3])), "{spelling}");
    }
    assert_eq!(["Seeds", "/2", "B2/S", "B2"].map(str::parse), [Ok(Rule::new(&[2], &[])); 4]);
    assert_eq!("Conway's Life".parse(), Ok(Rule::LIFE));
}

#[test]
fn damaged_text_gives_cells_or_an_error_inside_the_text() {
    let (mut pick, noise) =
        (picker(1), "bo$!#xy=,:T09-.O* \n\r`[]<>é\u{2028}".chars().collect::<Vec<_>>());
    for _ in 0..20_000 {
        let mut text: Vec<char> = GLIDERS[pick(6) as usize].chars().collect();
        for _ in 0..=pick(3) {
            let at = pick(text.len() as u32) as usize;
            text.splice(at..at + pick(2) as usize, [noise[pick(noise.len() as u32) as usize]]);
        }
        if let Err(ReadError::Text { line, column, .. }) = read(String::from_iter(&text)) {
            assert!(line + column <= text.len() + 2);
        }
    }
}

#[test]
fn doubtful_rle_says_so() {
    let warnings = ["x = 3, y = 1\n3o", "3o!\nbo$2bo$3o!", "x = 3, y = 1\n3o!"]
        .map(|text| read(text).unwrap().warning);
    assert_eq!(warnings, [Some(Warning::UnclosedRle), Some(Warning::SeveralPatterns), None]);
}

#[test]
fn notes_are_every_line_of_words_and_no_directive() {
    let expected = Notes {
        name: Some("Glider".into()),
        discoverer: Some("Richard Guy".into()),
        comments: "It flies.\nThe end\n".into(),
    };
    for text in [
        "#CXRLE Pos=1,1\n#N Glider\n#O Richard Guy\n#r 23/3\nx = 3, y = 3\nbo$\n#C It flies.\n2bo$3o\n! The end",
        "!Name: Glider\n!Author: Richard Guy\n!Rule: B3/S23\n!It flies.\n.#.\n..#\n###\n\nThe end",
        "#Life 1.05\n#N Glider\n#N\n#O Richard Guy\n#D It flies.\n#P 0 0\n.*\n..*\n***\n#D The end",
    ] {
        assert_eq!(read(text).unwrap().notes, expected, "{text}");
    }
}

#[test]
fn a_byte_order_mark_is_followed_and_a_stray_byte_spoils_only_itself() {
    let text = "\u{feff}#N Wójtowicz\n3o!";
    let little = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let big = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
    let stray = [b"#C \xff\n", &text.as_bytes()[3..]].concat();
    for (bytes, extra) in [(little, None), (big, None), (stray, Some(Extra::StrayBytes))] {
        let file = read(bytes).unwrap();
        assert_eq!((file.notes.name.as_deref(), file.extra), (Some("Wójtowicz"), extra));
    }
}

#[test]
fn a_rule_is_found_under_other_keys_and_alone_above_the_cells() {
    for text in [
        "x = 3, y = 1, R = b36/s23\n3o!",
        "x = 3, y = 1, rules = 23/36\n3o!",
        "!B36/S23\nOOO\n",
        "! (S23/B36)\n! from 12/3\nOOO\n",
        "!rule b36s23\nOOO\n",
        "#Life 1.06\n#D B36/S23\n0 0\n1 0\n2 0\n",
        "!B2/S\n!Rule: B36/S23\nOOO\n",
    ] {
        let file = read(text).unwrap();
        assert_eq!((&*file.rule.to_string(), &*art_of(&file)), ("B36/S23", "OOO"), "{text}");
    }
    assert!(read("!Seeds\nOOO\n").unwrap().has_default_rule);
}

#[test]
fn coordinates_are_read_wherever_the_text_says_what_they_are() {
    for text in [
        "#Life 1.06b\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "#life v1.05 (converted)\n#N\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        r#"[{"x":1,"y":0},{"x":2,"y":1},{"x":0,"y":2},{"y":2,"x":1},{"x":2,"y":2}]"#,
        r#"{"live":[{"row":-1,"col":0},{"row":0,"col":1},{"row":0,"col":0,"alive":false},
            {"row":1,"col":-1},{"row":1,"col":0},{"row":1,"col":1}]}"#,
    ] {
        assert_eq!(art_of(&read(text).unwrap()), ".O./..O/OOO", "{text}");
    }
    assert_eq!(art_of(&read("3 2\n1 0\n1 1\n0 1\n").unwrap()), "O./OO/.O");
}

#[test]
fn words_may_follow_macrocell_with_no_blank_line() {
    for words in ["Thanks!", "-- \nSent at 10:45", "(period 2)\n\nBye"] {
        assert_eq!(art_of(&read(format!("[M2]\n***$\n4 1 0 0 0\n{words}\n")).unwrap()), "OOO");
    }
}
