use embedded_graphics::pixelcolor::Rgb888;

use super::Command::*;
use super::*;
use crate::editor::drawing::marks::{BIRTH, DEATH};
use crate::editor::learn::rule_in_words;
use crate::settings::start::Border;

fn pixel(bench: &Workbench, point: Point) -> u32 {
    bench.image.pixels[point.y as usize * bench.image.size.width as usize + point.x as usize]
}

fn color_of(bench: &Workbench, cell: Cell) -> u32 {
    pixel(bench, bench.view().pixels_of(area_of(cell)).center())
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_clicks_follow_the_pan() {
    for args in ["", "glider", "--display st7789 --size 70x50"] {
        let mut bench = open(args);
        let pointer = Point::new(303, 203);
        act(&mut bench, &[Clear]);
        bench.point_at(Some(pointer));
        let cell = bench.view().cell_at(pointer);
        act(&mut bench, &[ZoomIn, ZoomIn]);
        assert_eq!(bench.view().cell_at(pointer), cell);
        bench.view_mut().pan(Point::new(40, -30));
        bench.point_at(Some(Point::new(343, 173)));
        bench.press(Button::Left, false);
        bench.release();
        assert_eq!(bench.drawing.document.census.area, Some(area_of(cell)), "{args}");
    }
}

#[test]
fn zoomed_out_a_few_live_cells_still_show_in_the_right_place() {
    let mut plane = open("block");
    act(&mut plane, &[ZoomOut; 30]);
    for bench in [open("block --size 4001"), plane] {
        let visible = bench.view().subject_pixels().intersection(&bench.view().pixels());
        let marked =
            Vec::from_iter(visible.points().filter(|&point| pixel(&bench, point) != 0xff_ffff));
        assert!(marked.len() >= 9 && marked.iter().all(|&point| pixel(&bench, point) == 0));
        assert!(marked.iter().all(|point| (point.x - visible.center().x).abs() <= 3), "{marked:?}");
    }
}

#[test]
fn fit_frames_the_live_cells_and_the_view_follows_them_on_the_plane() {
    let mut bench = open("glider --size 4001");
    act(&mut bench, &[Fit]);
    assert_eq!((bench.view().cell_pitch(), color_of(&bench, (0, -1))), (32, 0));

    let mut bench = open("glider");
    bench.drawing.go_to(4 << 58);
    tick(&mut bench, 0);
    bench.render(VIEW);
    assert_eq!(color_of(&bench, (1 << 58, (1 << 58) - 1)), 0);
}

#[test]
fn a_cells_fate_is_put_in_words_even_across_the_border() {
    let mut bench = open("blinker --size 3x9");
    bench.drawing.set_border(Border::Dead);
    let mut fate =
        |cell| (point_at(&mut bench, cell), bench.drawing.pointed_fate().unwrap().1.in_words()).1;
    assert_eq!(fate((0, 1)), "3 neighbours, so it is born");
    assert_eq!(fate((0, 0)), "2 neighbours, so it survives");
    assert_eq!(fate((1, 0)), "1 neighbour, so it dies of loneliness");
    assert_eq!(fate((1, 1)), "2 neighbours, so it stays dead");
    bench.drawing.set_border(Border::Wrap);
    assert_eq!(bench.drawing.pointed_fate().unwrap().1.in_words(), "3 neighbours, so it is born");
    assert_eq!(
        rule_in_words(embedded_life::rule::AnyRule::LIFE)[1],
        "A live cell with 2 or 3 live neighbours survives."
    );
}

#[test]
fn births_and_deaths_can_be_marked() {
    let mut bench = open("blinker");
    act(&mut bench, &[SwitchFates]);
    let expected = [BIRTH, DEATH, Rgb888::BLACK, Rgb888::WHITE].map(Rgb888::into_storage);
    assert_eq!([(0, 1), (1, 0), (0, 0), (1, 1)].map(|cell| color_of(&bench, cell)), expected);
}

#[test]
fn overlays_leave_nothing_behind_and_any_window_size_draws() {
    for args in ["", "glider", "--size 3000x70", "--display hub75"] {
        let mut bench = open(args);
        let before = bench.image.pixels.clone();
        act(&mut bench, &[PreviousStamp]);
        assert!(bench.image.pixels != before);
        act(&mut bench, &[Cancel]);
        assert!(bench.image.pixels == before);
        for (width, height) in [(0, 0), (1, 1), (900, 20), (3, 900)] {
            bench.render(Size::new(width, height));
            act(&mut bench, &[Help, NextStamp, ZoomOut, Pan(1, 0), Fit, SwitchFates]);
            assert_eq!(bench.image.pixels.len(), (width * height) as usize);
        }
    }
}

#[test]
fn a_fate_is_explained_truly_under_every_family() {
    let fate = |rule: &str, rle: &str, cell| {
        let text = format!("#CXRLE Pos=0,0\nx = 3, y = 3, rule = {rule}\n{rle}");
        let opened = start::from_text(&text, &StartOptions::default(), Output::Anywhere).unwrap();
        crate::editor::learn::Fate::of(&opened.universe, cell).in_words()
    };
    assert_eq!(fate("B2-a/S12", "2o!", (0, 1)), "2 neighbours in the shape 2a, so it stays dead");
    assert_eq!(fate("B2-a/S12", "obo!", (1, 1)), "2 neighbours in the shape 2c, so it is born");
    assert_eq!(fate("B2-a/S12", "3o!", (1, 1)), "3 neighbours, so it stays dead");
    // The top right cell is no neighbour on the hexagonal grid.
    assert_eq!(fate("B2/S34H", "3o!", (1, 1)), "2 neighbours, so it is born");
    assert_eq!(fate("B1/SV", "3o!", (1, 1)), "1 neighbour, so it is born");
    assert_eq!(fate("345/2/4", "ABC!", (0, 0)), "0 neighbours, so it starts dying");
    assert_eq!(
        fate("345/2/4", "ABC!", (1, 0)),
        "It is dying, and goes to state 3 whatever its neighbours"
    );
    assert_eq!(
        fate("345/2/4", "ABC!", (2, 0)),
        "It is dying, and is dead next, whatever its neighbours"
    );
}

#[test]
fn a_rule_in_words_speaks_of_shapes_only_at_the_counts_where_they_matter() {
    let words = |rule: &str| rule_in_words(rule.parse().unwrap())[..2].to_vec();
    assert_eq!(
        words("B2-a/S12"),
        [
            "A dead cell with exactly 2 live neighbours is born if they lie in certain shapes.",
            "A live cell with 1 or 2 live neighbours survives.",
        ]
    );
    assert_eq!(
        words("B3/S2-i34q"),
        [
            "A dead cell with exactly 3 live neighbours is born.",
            "A live cell with exactly 3 live neighbours survives. With 2 or 4, that depends on their shape.",
        ]
    );
}

#[test]
fn the_rust_for_a_wall_is_the_one_that_the_docs_compile() {
    let doc = include_str!("../../../../docs/wall.md");
    let toml = doc.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let mut bench = open("");
    bench.open_config(toml.as_bytes(), &|_| None).unwrap();
    let code = crate::config::rust::module(bench.wall.config()).unwrap();
    assert!(doc.contains(&code), "{code}");
}
