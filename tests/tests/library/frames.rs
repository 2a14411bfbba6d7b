//! Frames that are pulled: packets, pages, strips, e-paper and widgets.

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::draw::{Frame, Refresh, Wiring};
use embedded_life::{Board, Grid, Player, Style, Theme, draw::Picture, patterns};
use life_tests::boards::{Cells, from_art, picker, rng, soup};
use life_tests::buses::ssd1306_page_frames;

const MONO: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);

fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

/// A player of a random board, at a random place and scale.
fn any_player<C: PixelColor, const AGES: usize>(
    pick: &mut impl FnMut(u32) -> u32,
    colors: Style<C>,
) -> Player<Cells, C, AGES> {
    let board = soup(1 + pick(100) as usize, 1 + pick(40) as usize, pick(1000).into());
    let (cell, gap) = if pick(2) == 0 { (1, 0) } else { (1 + pick(4) as u16, pick(3) as u16) };
    let style = colors
        .with_position(Point::new(pick(60) as i32 - 40, pick(30) as i32 - 15))
        .with_cell_size(cell)
        .with_gap(gap)
        .with_window_cost(pick(10) as u16);
    Player::from_fn(|| board.clone(), style)
}

fn any_widgets(pick: &mut impl FnMut(u32) -> u32) -> Vec<Rectangle> {
    let count = pick(4);
    let mut any = |_| rectangle(pick(80) as i32 - 9, pick(40) as i32 - 9, pick(30), pick(20));
    (0..count).map(&mut any).collect()
}

fn send_packets<const N: usize>(
    frame: &Frame<'_, Cells, Rgb565>,
    most: usize,
    display: &mut SimulatorDisplay<Rgb565>,
) {
    let (mut buffer, mut sent) = ([0; N], 0);
    for patch in frame.patches() {
        let mut packets = patch.packets();
        while let Some(packet) = packets.fill(&mut buffer).filter(|_| sent < most) {
            assert_eq!(packet.bytes.len(), 2 * packet.area.points().count());
            let pixels = packet.bytes.chunks(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]]));
            let colors = pixels.map(|raw| RawU16::new(raw).into());
            let Ok(()) = display.fill_contiguous(&packet.area, colors);
            sent += 1;
        }
    }
}

#[test]
fn packets_of_any_size_give_the_whole_picture_even_after_a_dropped_frame() {
    let mut pick = picker(1);
    for case in 0..150 {
        let mut player = any_player::<Rgb565, 3>(&mut pick, Theme::EMBER.aged_style());
        let mut twin = player.clone();
        let mut display = SimulatorDisplay::new(Size::new(90, 40));
        let mut expected = display.clone();
        let send = [send_packets::<2>, send_packets::<15>, send_packets::<1024>][case % 3];
        for _ in 0..6 {
            if pick(3) == 0 {
                let frame = player.begin_frame(display.bounding_box(), &mut rng(0));
                send(&frame, pick(5) as usize, &mut display);
                display.clear(Rgb565::BLACK).unwrap();
            }
            let frame = player.begin_frame(display.bounding_box(), &mut rng(0));
            send(&frame, usize::MAX, &mut display);
            frame.finish();
            player.advance(&mut rng(0));
            twin.invalidate();
            let Ok(()) = twin.frame(&mut expected, &mut rng(0));
            assert!(display == expected, "case {case}");
        }
    }
}

#[test]
fn pages_give_the_picture_and_keep_off_the_pages_of_widgets() {
    let mut pick = picker(2);
    for case in 0..300 {
        let colors = [MONO, Style::new(BinaryColor::Off, BinaryColor::On)][case % 2];
        let mut player = any_player::<_, 0>(&mut pick, colors);
        let widgets = any_widgets(&mut pick);
        let is_covered = |Point { x, y }| {
            (0..8).any(|row| widgets.iter().any(|w| w.contains(Point::new(x, y / 8 * 8 + row))))
        };
        let mut display = SimulatorDisplay::<BinaryColor>::new(Size::new(100, 32));
        for _ in 0..5 {
            let frame = player.begin_frame(display.bounding_box(), &mut rng(0));
            for window in frame.pages().flat_map(|window| window.outside(&widgets)) {
                let (start, end) = (window.start(), window.end());
                let pages = (start.y..end.y).step_by(8);
                let mut tops = pages.flat_map(|y| (start.x..end.x).map(move |x| Point::new(x, y)));
                for byte in window.bytes().flat_map(|bytes| bytes.to_vec()) {
                    let column = Rectangle::new(tops.next().unwrap(), Size::new(1, 8));
                    assert!(display.bounding_box().contains(column.top_left));
                    assert!(!is_covered(column.top_left), "case {case}");
                    let colors = (0..8).map(|bit| (byte >> bit & 1 == 1).into());
                    let Ok(()) = display.fill_contiguous(&column, colors);
                }
                assert_eq!(tops.next(), None);
            }
            let mut expected = SimulatorDisplay::new(display.size());
            let Ok(()) = frame.picture().draw(&mut expected);
            for point in display.bounding_box().points().filter(|&point| !is_covered(point)) {
                assert_eq!(display.get_pixel(point), expected.get_pixel(point), "case {case}");
            }
            frame.finish();
            player.step();
        }
    }
}

#[test]
fn no_frame_of_pages_costs_more_than_a_full_flush() {
    for seed in 0..20 {
        let frames = ssd1306_page_frames(soup(128, 64, seed), Point::zero(), 1, 200);
        assert_eq!(frames[0], 1162);
        assert!(frames.iter().all(|&bytes| bytes <= 1162) && frames[200] < 1162, "seed {seed}");
    }
}

#[test]
fn life_plays_behind_widgets() {
    let mut pick = picker(3);
    for case in 0..200 {
        let mut player = any_player::<Rgb565, 0>(&mut pick, Theme::CLASSROOM.style());
        let (mut twin, widgets) = (player.clone(), any_widgets(&mut pick));
        let mut display = SimulatorDisplay::with_default_color(Size::new(70, 30), Rgb565::RED);
        let mut expected = display.clone();
        for _ in 0..3 {
            let frame = player.begin_frame(display.bounding_box(), &mut rng(0));
            let Ok(()) = frame.draw_behind(&widgets, &mut display);
            player.advance(&mut rng(0));
            let Ok(()) = twin.frame(&mut expected, &mut rng(0));
        }
        widgets.iter().for_each(|widget| expected.fill_solid(widget, Rgb565::RED).unwrap());
        assert!(display == expected, "case {case}");
    }
}

/// Each LED's place in the strip, as rows of hexadecimal digits.
fn map_of(wiring: Wiring) -> Vec<String> {
    let Size { width, height } = wiring.size();
    let mut rows = vec![vec!['?'; width as usize]; height as usize];
    for (place, Point { x, y }) in (0..).zip(wiring.points()) {
        rows[y as usize][x as usize] = char::from_digit(place, 16).unwrap();
    }
    rows.iter().map(String::from_iter).collect()
}

#[test]
fn strips_wind_as_they_are_wired() {
    assert_eq!(map_of(Wiring::rows(3, 2)), ["012", "345"]);
    assert_eq!(map_of(Wiring::columns(3, 2)), ["024", "135"]);
    assert_eq!(map_of(Wiring::columns(3, 2).serpentine()), ["034", "125"]);
    assert_eq!(map_of(Wiring::rows(3, 2).serpentine().starting_right()), ["210", "345"]);
    assert_eq!(map_of(Wiring::rows(3, 2).starting_bottom()), ["345", "012"]);
    let tiles = Wiring::rows(2, 2).serpentine().tiled(2, 2);
    assert_eq!(map_of(tiles), ["0145", "3276", "89cd", "bafe"]);
    assert_eq!(map_of(tiles.serpentine_tiles()), ["0145", "3276", "cd89", "feba"]);
}

#[test]
fn a_strip_has_the_pictures_colours_and_is_off_beyond_it() {
    let board = from_art(&["O.", "OO"]);
    let style = Style::new(Rgb565::RED, Rgb565::BLUE);
    let mut player = Player::<_, _>::from_fn(|| board.clone(), style);
    let wiring = Wiring::rows(3, 2).serpentine();
    let frame = player.begin_frame(wiring.bounding_box(), &mut rng(0));
    let [alive, dead, off] = [Rgb565::RED, Rgb565::BLUE, Rgb565::BLACK];
    assert!(frame.strip(wiring).eq([alive, dead, off, off, alive, alive]));
}

#[test]
fn e_paper_gets_the_dirty_box_and_a_full_refresh_now_and_then() {
    let panel = rectangle(0, 0, 64, 64);
    let mut player = Player::<Grid<32, 32>, _>::new(MONO.with_cell_size(2));
    patterns::BLINKER.place(player.board_mut(), 11, 20).unwrap();
    let mut take = |change: fn(&mut Player<Grid<32, 32>, BinaryColor>)| {
        change(&mut player);
        let mut frame = player.begin_frame(panel, &mut rng(0));
        let advice = (frame.dirty_box(), frame.refresh(2));
        frame.finish();
        advice
    };
    let blinker = Some(rectangle(22, 38, 6, 6));
    let partial = Refresh::Partial(rectangle(16, 38, 16, 6));
    assert_eq!(take(|_| ()), (Some(panel), Refresh::Full));
    assert_eq!(take(Player::step), (blinker, partial));
    assert_eq!(take(|_| ()), (None, Refresh::Skip));
    assert_eq!(take(Player::step), (blinker, partial));
    assert_eq!(take(Player::step), (blinker, Refresh::Full));
    assert_eq!(take(|player| player.reseed(&mut rng(1))).1, Refresh::Full);
}

#[test]
fn a_picture_lists_its_pixels_and_its_box() {
    let (board, style) = (from_art(&["O."]), MONO.with_position(Point::new(-1, 3)).with_gap(1));
    let picture = Picture::new(&board, &style);
    assert_eq!(picture.bounding_box(), rectangle(-1, 3, 3, 1));
    let pixel = |x, is_on: bool| Pixel(Point::new(x, 3), is_on.into());
    assert!(picture.pixels().eq([pixel(-1, true), pixel(0, false), pixel(1, false)]));
    assert_eq!(picture.color_at(Point::new(2, 3)), None);
    assert_eq!(board.population(), 1);
}
