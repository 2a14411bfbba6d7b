//! Frames through the real drivers, against what those drivers draw by themselves.

use std::cell::RefCell;

use embedded_graphics::pixelcolor::raw::ToBytes;
use embedded_graphics::pixelcolor::{
    Bgr565, Bgr666, BinaryColor, Gray8, Rgb555, Rgb565, Rgb666, Rgb888,
};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life::draw::Picture;
use embedded_life::{Grid, Player, Show, Style, Theme};
use hub75_framebuffer::plain::DmaFrameBuffer;
use life_tests::boards::{from_art, rng, soup};
use life_tests::buses::Idle;
use life_tests::panels::{Oled, OledBus, SpiLog, SpiWire};
use mipidsi::interface::{InterfacePixelFormat, SpiInterface};
use mipidsi::models::{ILI9488Rgb666, Model, ST7789};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*, size::DisplaySize};

/// The packets of one live cell and one dead one.
fn packet_bytes<C: PixelColor + ToBytes<Bytes: AsRef<[u8]>>>(style: Style<C>) -> Vec<u8> {
    let board = from_art(&["O."]);
    let mut player = Player::<_, _>::from_fn(|| board.clone(), style);
    let frame = player.begin_frame(Rectangle::new(Point::zero(), Size::new(2, 1)), &mut rng(0));
    let mut packets = frame.patches().next().unwrap().packets();
    packets.fill(&mut [0; 16]).unwrap().bytes.to_vec()
}

fn assert_packets_equal_mipidsi<M: Model>(model: impl Fn() -> M)
where
    M::ColorFormat: InterfacePixelFormat<u8> + From<Rgb888> + ToBytes<Bytes: AsRef<[u8]>>,
{
    const WRITE_MEMORY: u8 = 0x2c;
    for theme in [Theme::new(Rgb888::RED, Rgb888::BLUE), Theme::EMBER, Theme::OCEAN] {
        let log = RefCell::new(SpiLog::default());
        let mut buffer = [0; 64];
        let interface = SpiInterface::new(SpiWire(&log), SpiWire(&log), &mut buffer);
        let mut display = mipidsi::Builder::new(model(), interface).init(&mut Idle).unwrap();
        Picture::new(&from_art(&["O."]), &theme.style()).draw(&mut display).unwrap();
        let ours = packet_bytes(theme.style::<M::ColorFormat>());
        assert_eq!(log.borrow().commands.last(), Some(&(WRITE_MEMORY, ours)));
    }
}

#[test]
fn packets_have_the_bytes_that_mipidsi_sends() {
    assert_packets_equal_mipidsi(|| ST7789);
    assert_packets_equal_mipidsi(|| ILI9488Rgb666);
}

#[test]
fn packets_put_the_channels_of_every_colour_type_in_order() {
    fn red_and_green<C: RgbColor + ToBytes<Bytes: AsRef<[u8]>>>() -> Vec<u8> {
        packet_bytes(Style::new(C::RED, C::GREEN))
    }
    assert_eq!(red_and_green::<Rgb555>(), [0x7c, 0x00, 0x03, 0xe0]);
    assert_eq!(red_and_green::<Rgb565>(), [0xf8, 0x00, 0x07, 0xe0]);
    assert_eq!(red_and_green::<Bgr565>(), [0x00, 0x1f, 0x07, 0xe0]);
    assert_eq!(red_and_green::<Rgb666>(), [0xfc, 0, 0, 0, 0xfc, 0]);
    assert_eq!(red_and_green::<Bgr666>(), [0, 0, 0xfc, 0, 0xfc, 0]);
    assert_eq!(red_and_green::<Rgb888>(), [0xff, 0, 0, 0, 0xff, 0]);
    assert_eq!(packet_bytes(Style::new(Gray8::new(200), Gray8::new(3))), [200, 3]);
}

/// Plays through the page loop of the docs, and through the driver's own frame buffer.
fn assert_pages_equal_buffered<S: DisplaySize + Copy>(size: S, rotation: DisplayRotation) {
    let (paged, buffered) = (Oled::new(), Oled::new());
    let mut display = Ssd1306::new(I2CDisplayInterface::new(OledBus(&paged)), size, rotation);
    let reference = Ssd1306::new(I2CDisplayInterface::new(OledBus(&buffered)), size, rotation);
    let mut reference = reference.into_buffered_graphics_mode();
    display.init().unwrap();
    reference.init().unwrap();

    let panel = reference.bounding_box();
    let board = soup(panel.size.width as usize / 2 - 3, panel.size.height as usize / 2 - 1, 1);
    let style = Style::new(BinaryColor::On, BinaryColor::Off)
        .with_cell_size(2)
        .with_position(Point::new(3, 1));
    let mut player = Player::<_, _>::from_fn(|| board.clone(), style);
    let offset = Point::new(S::OFFSETX.into(), S::OFFSETY.into());
    let on_controller = |point: Point| ((point + offset).x as u8, (point + offset).y as u8);
    for generation in 0..40 {
        let frame = player.begin_frame(panel, &mut rng(0));
        if matches!(rotation, DisplayRotation::Rotate90 | DisplayRotation::Rotate270) {
            for window in frame.turned_pages() {
                display
                    .set_draw_area(on_controller(window.start()), on_controller(window.end()))
                    .unwrap();
                window.bytes().for_each(|bytes| display.draw(&bytes).unwrap());
            }
        } else {
            for window in frame.pages() {
                display
                    .set_draw_area(on_controller(window.start()), on_controller(window.end()))
                    .unwrap();
                window.bytes().for_each(|bytes| display.draw(&bytes).unwrap());
            }
        }
        frame.picture().draw(&mut reference).unwrap();
        reference.flush().unwrap();
        frame.finish();
        player.step();
        let case = format!("{}x{} {rotation:?}, generation {generation}", S::WIDTH, S::HEIGHT);
        assert!(paged.borrow().memory == buffered.borrow().memory, "{case}");
    }
    assert!(paged.borrow().memory != [[0; 128]; 8]);
}

#[test]
fn pages_equal_the_drivers_buffer_at_every_size_and_rotation() {
    use DisplayRotation::*;
    for rotation in [Rotate0, Rotate90, Rotate180, Rotate270] {
        assert_pages_equal_buffered(DisplaySize128x64, rotation);
        assert_pages_equal_buffered(DisplaySize128x32, rotation);
        assert_pages_equal_buffered(DisplaySize72x40, rotation);
        assert_pages_equal_buffered(DisplaySize64x48, rotation);
    }
}

#[test]
fn whole_frames_leave_nothing_stale_in_two_swapped_hub75_buffers() {
    type Buffer = DmaFrameBuffer<32, 64, 16, 2, 3>;
    let bytes_of = |buffer: &Buffer| {
        // SAFETY: the buffer is plain words, and they are only copied.
        unsafe {
            let (start, words) = embedded_dma::ReadBuffer::read_buffer(buffer);
            std::slice::from_raw_parts(start, words).to_vec()
        }
    };
    let mut show = Show::<Grid<64, 32>, Rgb888, 2>::new(Theme::FIRE.aged_style());
    let mut buffers = [Buffer::new(), Buffer::new()];
    let mut rng = rng(1);
    for number in 0..20 {
        let back = &mut buffers[number % 2];
        let frame = show.begin_frame(back.bounding_box(), &mut rng);
        let mut fresh = Buffer::new();
        let Ok(()) = frame.picture().draw(&mut fresh);
        let Ok(()) = frame.whole().draw(back);
        show.advance(&mut rng);
        assert!(bytes_of(back) == bytes_of(&fresh), "frame {number}");
        assert!(bytes_of(back) != bytes_of(&Buffer::new()));
    }
}
