//! Text that must be refused, and what the refusal must name.

use crate::read;

/// The error from reading `text` and loading it on its own board.
fn refusal(text: &str) -> String {
    match read(text) {
        Err(error) => error.to_string(),
        Ok(pattern) => {
            let bounds = pattern.bounds.expect("the text was accepted");
            pattern.area_of_board(bounds.width, bounds.height).unwrap_err().to_string()
        }
    }
}

macro_rules! refuses {
    ($($name:ident: $text:expr => $naming:expr;)*) => {$(
        #[test]
        fn $name() {
            let message = refusal($text);
            for words in $naming {
                assert!(message.contains(words), "{words:?} is not in {message:?}");
            }
        }
    )*};
}

refuses! {
    unknown_named_rule: "x = 3, y = 3, rule = WireWorld\nbo$2bo$3o!\n" => ["WireWorld", "no rule of that name"];
    nine_neighbours: "x = 3, y = 3, rule = B39/S23\nbo$2bo$3o!\n" => ["9 neighbours"];
    klein_bottle: "x = 3, y = 3, rule = B3/S23:K40*,20\nbo$2bo$3o!\n" => ["K40*,20"];
    shifted_torus: "x = 3, y = 3, rule = B3/S23:T30+7,20\nbo$2bo$3o!\n" => ["T30+7,20"];
    stray_character: "x = 3, y = 3, rule = B3/S23\nbo$2b?o$3o!\n" => ["2", "?"];
    count_too_large_to_hold: "x = 3, y = 3, rule = B3/S23\n99999999999999999999o!\n" => ["2"];
    pattern_wider_than_its_own_torus: "x = 9, y = 1, rule = B3/S23:T8,8\n9o!\n" => ["9", "8"];
    pairs_of_0_and_1_in_json: "{\"live\": [[1,1],[0,1],[1,0]]}" => ["coordinates"];
    pairs_of_0_and_1_in_a_program: "seed = [[0, 0], [0, 1], [1, 0], [1, 1]]" => ["coordinates"];
    pairs_of_0_and_1_in_a_sheet: "x,y\n0,0\n0,1\n1,1\n" => ["coordinates"];
    larger_pairs_in_json: "[[4,0],[5,0],[6,0]]" => ["coordinates"];
    larger_pairs_in_a_program: "int cells[][2] = {{1, 0}, {1, 2}, {7, 7}};" => ["coordinates"];
    pairs_that_start_as_a_row: "0 0\n1 0\n2 0\n" => ["coordinates"];
    negative_pairs: "-1,-1\n-1,1\n" => ["coordinates"];
    lone_rule_or_date: "!12/3\nOOO\n" => ["line 1", "`!Rule:`"];
    json_with_a_comma_too_many: "{\"rule\": \"B2/S\", \"cells\": [[1,1,1],]}" => ["column 35", "comma"];
    json_with_a_comma_too_few: "{\n\"rule\": \"B2/S\"\n\"cells\": [[1,1,1]]\n}" => ["line 3", "comma"];
    json_point_with_no_y: "[{\"x\": 1}]" => ["\"y\""];
    macrocell_with_a_damaged_last_square: "[M2]\n**$\n4 1 0 0 0\n5 2 ab 0 0\n" => ["line 4"];
    empty_file: "" => ["empty"];
    not_a_pattern: "Shopping list: bread, butter, 2 bottles of oil\n" => ["pattern"];
    place_after_windows_line_ends: "#C é\r\nx = 3, y = 3\r\n\u{a0}bo$?!" => ["line 3, column 5", "'?'"];
    stray_character_with_no_header: "bo$2b?o$3o!" => ["line 1, column 6"];
    endless_tube: "x = 1, y = 1, rule = B3/S23:T0,68\no!" => ["T0,68"];
    position_off_its_board: "#CXRLE Pos=3,0\nx = 2, y = 1, rule = B3/S23:P8,8\n2o!" => ["at the position given"];
    life_history_boundary: "x = 2, y = 1, rule = LifeHistory\nAF!" => ["'F'", "two states"];
    third_state_under_a_plain_rule: "x = 2, y = 1\nAB!" => ["'B'", "two states"];
    cut_between_rows: "x = 3, y = 3\nbo$2bo" => ["cut short"];
    cut_after_a_count: "x = 3, y = 3\nbo$2bo$3" => ["line 2, column 8"];
    count_of_zero: "x = 3, y = 3\n0o!" => ["at least 1"];
    counts_that_add_up_too_far: "900000000b900000000o!" => ["column 11", "too large"];
    size_that_is_no_number: "x = three, y = 3\n3o!" => ["column 5", "whole number"];
    generation_too_large: "#CXRLE Gen=99999999999999999999\nx = 1, y = 1\no!" => ["too large"];
    coordinate_too_large: "#Life 1.06\n0 -9999999999999999999" => ["line 2", "too large"];
    three_coordinates: "#Life 1.06\n0 1 2" => ["line 2, column 5"];
    damaged_first_row: ".O?\n..O\nOOO" => ["line 1, column 3"];
    word_in_a_table: "NaN,1,0\n0,0,1" => ["line 1, column 1", "'N'"];
    spreadsheet_error: "#REF!,1,0\n0,0,1" => ["line 1", "'R'"];
    hole_in_a_table: "0,1,0\n,0,1" => ["line 2", "as many digits"];
    words_before_the_first_row: "Glider: .O.\n..O\nOOO" => ["line 1, column 1"];
    words_on_a_row: ".O.\n..O\nOOO my glider" => ["line 3, column 5"];
    words_between_rows: "OO\n\nand then\nOO" => ["line 3"];
    spaces_for_dead_cells: " O\n  O\nOOO" => ["line 2", "spaces"];
    zero_typed_for_the_letter: ".0.\n..0\n000" => ["'.' and '0'"];
    negative_numbers: "0 -1\n1 0" => ["line 1"];

    xlife_named_blocks: "#B square\n#P\n**\n**\n#E\n\n#B tub\n#P\n.*.\n*.*\n.*.\n#E\n" => ["line 7", "Xlife", "RLE"];
    xlife_include: "#P\n**\n**\n#I gun 10 0" => ["line 4", "Xlife"];
    prose_with_an_underlined_title: "Marking notes\n-------------\n\nThe program compiles and the tests pass.\n" => ["no pattern"];
    stars_under_a_title_of_their_length: "Notes\n*****\n\nAll is well." => ["line 2", "cells or words"];
    label_on_the_first_row: "Glider: .*.\n..*\n***\n" => ["line 1", "cells or words"];
    label_on_the_first_row_of_a_table: "Board: 0 1 0\n0 0 1\n1 1 1" => ["line 1"];
    title_that_looks_like_rle: "Bob\nbo$2bo$3o!\n" => ["line 1", "cells or words"];
    title_that_looks_like_cells: "box\nOO\nOO\n" => ["line 1", "cells or words"];
    saved_board_with_rows_missing: "!Rule: B3/S23:T4,6 Gen=0\n.O..\n..O.\nOOO.\n" => ["cut short"];
    saved_board_cut_in_its_last_row: "!Rule: B3/S23:T4,2 Gen=0\n.O..\nOO" => ["cut short"];
    saved_plane_with_rows_missing: "!Rule: B3/S23 Gen=0 Pos=0,0 Size=2,3\nOO\nOO\n" => ["cut short"];
    larger_than_life: "x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\no!" => ["Larger than Life"];
    size_line_that_is_not_the_size: "4 4\n010\n001\n111" => ["line 1", "not the size"];
    coordinates_with_no_header: "2 3\n3 4\n4 2" => ["#Life 1.06"];
    pairs_in_a_program: "cells = [(0, 1), (1, 1), (1, 0)]" => ["coordinates"];
    array_with_a_two: "glider = [[0, 1, 0],\n[0, 0, 2]]" => ["line 2", "0 or 1"];
    array_cut_short: "glider = [[0, 1, 0],\n[0, 0, 1]," => ["cut short"];
    holes_that_balance: ",1,0\n0,1," => ["line 1", "a cell before"];
    first_block_with_no_place: "**\n**\n#P 5 0\n***" => ["line 3", "#P"];
    two_letters_and_no_dead_symbol: "xox\nxxo\nooo" => ["'x' and 'o'"];
    apgcode_with_a_typo: "xs4_37" => ["states 4", "holds 5"];
    apgcode_without_cells: "yl144_1_16_afb5f3db" => ["xs, xp or xq"];
    mcell_of_another_game: "#MCell 4.20\n#GAME Weighted Life\n#RULE NW1\n#L 3A" => ["line 2", "Weighted Life"];
    hexagonal_rule_with_letters: "x = 1, y = 1, rule = B2o/S2m34H\no!" => ["hexagonal"];
    super_boundary: "x = 2, y = 1, rule = LifeSuper\nMF!" => ["'F'"];
    json_with_two_boards: r#"{"a": [[1, 1]], "b": [[0, 1]]}"# => ["column 22", "one array"];
    json_with_a_rule_in_parts: r#"{"birth": [3, 6], "cells": [[1, 1]]}"# => ["column 11", "B3/S23"];
    json_with_a_flat_list: r#"{"width": 2, "cells": [1, 1, 0, 1]}"# => ["array of rows"];
    rule_in_a_python_dict: "{\n'rule': 'B36/S23',\n'cells': [[1, 1],\n[1, 1]]}" => ["line 2", "JSON"];
    another_list_in_javascript: "p = {origin: [0, 1], cells: [[1, 1], [1, 1]]}" => ["one list"];
}

#[test]
fn echoed_text_is_short_and_has_no_control_codes() {
    for text in [
        format!("x = 1, y = 1, rule = \x1b[2J\u{9b}{}\no!", "z".repeat(9999)),
        "o$\x1b!".to_owned(),
    ] {
        let message = refusal(&text);
        assert!(message.len() < 200 && !message.contains(char::is_control), "{message:?}");
    }
}
