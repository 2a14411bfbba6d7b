//! Whole pictures, changed-only pictures and ages.

use std::convert::Infallible;

use embedded_graphics::mono_font::ascii::FONT_4X6;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::{mock_display::MockDisplay, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::{
    Board, Edges, Grid, Player, Rule, Style, Theme, board::Density, draw::Caption, draw::Picture,
    patterns,
};
use life_tests::boards::{empty, from_art, picker, rng, soup};

const MONO: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);

/// A display that notes each rectangle, and objects to anything off its edge.
struct Strict {
    pixels: SimulatorDisplay<Rgb888>,
    areas: Vec<Rectangle>,
}

impl Strict {
    fn new(width: u32, height: u32) -> Self {
        Self {
            pixels: SimulatorDisplay::with_default_color(Size::new(width, height), Rgb888::MAGENTA),
            areas: Vec::new(),
        }
    }

    fn take_cost(&mut self, window_cost: u16) -> u32 {
        self.areas
            .drain(..)
            .map(|area| u32::from(window_cost) + area.size.width * area.size.height)
            .sum()
    }
}

impl OriginDimensions for Strict {
    fn size(&self) -> Size {
        self.pixels.size()
    }
}

impl DrawTarget for Strict {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, _: I) -> Result<(), Infallible> {
        panic!("boards are drawn in rectangles");
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb888>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        assert!(
            !area.is_zero_sized() && area.intersection(&self.bounding_box()) == *area,
            "{area:?}"
        );
        self.areas.push(*area);
        self.pixels.fill_contiguous(area, colors)
    }
}

#[test]
#[rustfmt::skip]
fn position_cell_size_and_gap() {
    let mut display = MockDisplay::new();
    let style = MONO.with_position(Point::new(-1, 1)).with_cell_size(2).with_gap(1);
    Picture::new(&from_art(&["OO.", ".OO"]), &style).draw(&mut display).unwrap();
    display.assert_pattern(&[
        "       ",
        "#.##...",
        "#.##...",
        ".......",
        "..##.##",
        "..##.##",
    ]);
}

#[test]
fn changes_are_merged_only_where_that_is_cheaper() {
    let (shown, board) = (empty(16, 1), from_art(&["OO..O......O...."]));
    for (window_cost, expected) in
        [(0, "##  #      #"), (2, "##  #      #"), (3, "##..#      #"), (7, "##..#......#")]
    {
        let mut display = MockDisplay::new();
        Picture::new(&board, &MONO.with_window_cost(window_cost))
            .draw_changes(&shown, &mut display)
            .unwrap();
        display.assert_pattern(&[expected]);
    }
}

#[test]
fn drawing_changes_gives_the_right_pixels_and_never_costs_more_than_a_whole_frame() {
    let mut pick = picker(1);
    for case in 0..400 {
        let (cell, gap, window_cost) =
            (1 + pick(4) as i32, pick(3) as i32, [0, 1, 6, 50][pick(4) as usize]);
        let corner = Point::new(pick(80) as i32 - 60, pick(30) as i32 - 20);
        let style = Theme::CLASSROOM
            .style()
            .with_position(corner)
            .with_cell_size(cell as u16)
            .with_gap(gap as u16)
            .with_window_cost(window_cost);
        let mut board = empty(1 + pick(100) as usize, 1 + pick(20) as usize);
        board.randomize_with(&mut rng(case), Density::new(pick(6) as f32 / 10.0).unwrap());
        let mut display = Strict::new(1 + pick(120), 1 + pick(40));
        let Ok(()) = Picture::new(&board, &style).draw(&mut display);
        let whole = display.take_cost(window_cost);

        for _ in 0..3 {
            let shown = board.clone();
            board.step_with(Rule::LIFE, Edges::Wrap);
            let Ok(()) = Picture::new(&board, &style).draw_changes(&shown, &mut display);
            assert!(display.take_cost(window_cost) <= whole, "case {case}");
        }
        let pitch = cell + gap;
        let area = Rectangle::new(
            corner,
            Size::new(board.width() as u32, board.height() as u32) * pitch as u32
                - Size::new_equal(gap as u32),
        );
        for point in display.bounding_box().points() {
            let Point { x, y } = point - corner;
            let expected = match () {
                _ if !area.contains(point) => Rgb888::MAGENTA,
                _ if x % pitch >= cell || y % pitch >= cell => Theme::CLASSROOM.gap,
                _ if board.get((x / pitch) as usize, (y / pitch) as usize) => Rgb888::BLACK,
                _ => Rgb888::WHITE,
            };
            assert_eq!(display.pixels.get_pixel(point), expected, "case {case} at {point}");
        }
    }
}

#[test]
fn extreme_styles_stay_on_the_display() {
    for corner in [i32::MIN, -70_000, 0, i32::MAX] {
        for (cell, gap) in [(0, 0), (0, 3), (u16::MAX, u16::MAX), (1, u16::MAX)] {
            let style = Theme::MONO
                .style()
                .with_position(Point::new_equal(corner))
                .with_cell_size(cell)
                .with_gap(gap)
                .with_window_cost(u16::MAX);
            let mut display = Strict::new(8, 8);
            let Ok(()) = Picture::new(&soup(70_000, 3, 1), &style)
                .draw_changes(&empty(70_000, 3), &mut display);
            assert!(display.take_cost(0) <= 64);
        }
    }
}

fn assert_aged_changes_equal_whole_frames<const BITS: usize>() {
    let style = Theme::EMBER.aged_style().with_cell_size(2).with_gap(1).with_window_cost(9);
    let mut changed = Player::<Grid<40, 12>, Rgb888, BITS>::new(style);
    let (mut whole, mut plain) = (changed.clone(), Grid::<40, 12>::random(&mut rng(1)));
    let (mut changed_display, mut whole_display) = (Strict::new(100, 30), Strict::new(100, 30));
    for _ in 0..40 {
        whole.invalidate();
        let Ok(()) = changed.frame(&mut changed_display, &mut rng(1));
        let Ok(()) = whole.frame(&mut whole_display, &mut rng(1));
        plain.step();
        assert!(changed_display.pixels == whole_display.pixels);
        assert_eq!(changed.board(), &plain);
    }
}

#[test]
fn ages_work_with_changed_only_drawing_and_leave_the_cells_alone() {
    assert_aged_changes_equal_whole_frames::<2>();
    assert_aged_changes_equal_whole_frames::<3>();
    assert_aged_changes_equal_whole_frames::<4>();
}

#[test]
fn a_trail_fades_to_the_background_and_then_nothing_is_sent() {
    let theme = Theme::OCEAN;
    let mut player = Player::<Grid<10, 10>, Rgb888, 3>::new(theme.aged_style());
    player.set_reseeding(false);
    patterns::BLOCK.place(player.board_mut(), 5, 5).unwrap();
    player.board_mut().set(1, 1, true);
    let mut display = Strict::new(10, 10);
    let mut colors = Vec::new();
    for _ in 0..9 {
        display.areas.clear();
        let Ok(()) = player.frame(&mut display, &mut rng(0));
        colors.push(display.pixels.get_pixel(Point::new(1, 1)));
    }
    assert_eq!([colors[0], colors[1], colors[7]], [theme.newborn, theme.trail, theme.dead]);
    assert!(colors[..8].windows(2).all(|pair| pair[0].b() > pair[1].b()), "{colors:?}");
    assert_eq!((display.pixels.get_pixel(Point::new(5, 5)), display.areas.len()), (theme.alive, 0));
}

#[test]
fn a_caption_covers_its_strip_and_is_clipped() {
    // MockDisplay objects both to pixels off its edge and to pixels drawn twice.
    for generation in [7, u64::MAX] {
        let mut display = MockDisplay::new();
        let caption =
            Caption::new(Point::new(2, 60), 100, &FONT_4X6, BinaryColor::On, BinaryColor::Off);
        caption.draw(generation, 12, &mut display).unwrap();
        let strip = Rectangle::new(Point::new(2, 60), Size::new(62, 4));
        assert_eq!(display.affected_area(), strip);
        assert!(strip.points().all(|point| display.get_pixel(point).is_some()));
        assert!(strip.points().any(|point| display.get_pixel(point) == Some(BinaryColor::On)));
    }
}
