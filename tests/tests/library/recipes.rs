//! The recipes of `docs/displays.md`, over the real drivers.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::draw::{Picture, Refresh};
use embedded_life::{Grid, Player, Show, Style, Theme};
use epd_waveshare::{color::Color, epd2in9_v2::Display2in9};
use hub75_framebuffer::plain::DmaFrameBuffer;
use life_tests::boards::rng;
use life_tests::buses::Idle;
use life_tests::panels::{Oled, OledBus, SpiWire, ink_after};

include!(concat!(env!("OUT_DIR"), "/recipes.rs"));

#[test]
fn a_small_oled_is_drawn_in_the_middle_of_its_controller() {
    let oled = Oled::new();
    turned_oled(OledBus(&oled), &mut rng(1));
    let page = oled.borrow().memory[0];
    assert!(page[..28] == [0; 28] && page[28] != 0 && page[99] != 0 && page[100..] == [0; 28]);
}

#[test]
fn a_swapped_buffer_holds_what_a_fresh_one_would() {
    let mut show = Show::new(Theme::FIRE.style());
    let [mut a, mut b, mut fresh] = [(); 3].map(|()| DmaFrameBuffer::new());
    let mut buffers = [&mut a, &mut b];
    (0..5).for_each(|_| swap_buffers(&mut show, &mut buffers, &mut rng(1)));
    let Ok(()) = Picture::new(show.player().board(), &Theme::FIRE.style()).draw(&mut fresh);
    swap_buffers(&mut show, &mut buffers, &mut rng(1));
    // SAFETY: the buffers are only read, and only while they are borrowed here.
    let words = |buffer: &DmaFrameBuffer<32, 64, 16, 2, 3>| unsafe {
        let (start, len) = embedded_dma::ReadBuffer::read_buffer(buffer);
        std::slice::from_raw_parts(start, len).to_vec()
    };
    assert!(words(buffers[0]) == words(&fresh));
}

#[test]
fn e_paper_shows_each_generation_through_deep_sleep() {
    let log = std::cell::RefCell::default();
    let (mut retained, mut ink) = ([0; Life::SNAPSHOT_LEN], vec![0; 128 * 296 / 8]);
    let mut expected = Grid::<32, 74>::random(&mut rng(1));
    // A soup loses half of its cells at once, so the second refresh is a full one too.
    for is_full in [true, true, false, false, false, false, false, true] {
        let pins = (Idle, SpiWire(&log), Idle);
        let refresh = on_each_wake(&mut retained, &mut SpiWire(&log), pins, &mut Idle, &mut rng(1));
        assert_eq!(refresh.unwrap() == Refresh::Full, is_full);
        ink = ink_after(&log.take(), ink);
        let mut buffer = Display2in9::default();
        let style = Style::new(Color::Black, Color::White).with_cell_size(4);
        let Ok(()) = Picture::new(&expected, &style).draw(&mut buffer);
        assert!(ink == buffer.buffer());
        expected.step();
    }
}

#[test]
fn the_digits_of_a_clock_live_by_the_rules() {
    let mut life = Player::new(Style::new(BinaryColor::On, BinaryColor::Off));
    seed_with_time(&mut life, "12:34");
    let mut expected = life.board().clone();
    assert!(expected.population() > 100);
    (0..1000).for_each(|_| life.advance(&mut rng(1)));
    expected.simulate(1000);
    assert_eq!(*life.board(), expected);
}

#[test]
fn a_widget_keeps_its_pixels() {
    let mut display = SimulatorDisplay::new(Size::new(320, 240));
    let mut show = Show::new(Theme::OCEAN.style().with_cell_size(4));
    let Ok(()) = display.clear(Rgb565::RED);
    let Ok(()) = frame_behind_badge(&mut show, &mut display, &mut rng(1));
    let is_red = |point| display.get_pixel(point) == Rgb565::RED;
    assert!(display.bounding_box().points().all(|point| is_red(point) == BADGE.contains(point)));
}
