//! A TFT's link that queues its pixels. DMA sends them while the next are drawn, and while the board
//! is stepped. An interrupt starts each packet when the one before it has gone.

use core::cell::RefCell;
use core::sync::atomic::{Ordering, compiler_fence};

use cortex_m::interrupt::{Mutex, free};
use cortex_m::peripheral::NVIC;
use embedded_life_drivers::{BusError, SpiLink};
use heapless::Deque;
use mipidsi::interface::{Interface, InterfaceKind};

use crate::chip::hal::pac::{Interrupt, interrupt};
use crate::{pins::Output, spi::Spi};

// The commands that make up a packet.
const COLUMNS: u8 = 0x2a;
const ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;

/// Pixels in the ring, with what changes of the window before them.
#[derive(Clone, Copy, Default)]
struct Packet {
    address: u32,
    len: u32,
    columns: Option<[u8; 4]>,
    rows: Option<[u8; 4]>,
}

struct Sender {
    link: SpiLink<Spi, Output>,
    waiting: Deque<Packet, 128>,
    /// The address of the packet that DMA is reading.
    sending: Option<u32>,
}

static SENDER: Mutex<RefCell<Option<Sender>>> = Mutex::new(RefCell::new(None));

#[inline(always)]
fn with_sender<T>(action: impl FnOnce(&mut Sender) -> T) -> T {
    free(|section| action(SENDER.borrow(section).borrow_mut().as_mut().unwrap()))
}

impl Sender {
    /// Starts the next packet, unless one is still being sent.
    fn send_next(&mut self) -> Result<(), BusError> {
        while !self.link.bus.is_sending() {
            self.sending = None;
            let Some(packet) = self.waiting.pop_front() else { break };
            packet.columns.map_or(Ok(()), |ends| self.link.send_command(COLUMNS, &ends))?;
            packet.rows.map_or(Ok(()), |ends| self.link.send_command(ROWS, &ends))?;
            self.link.send_command(WRITE_MEMORY, &[])?;
            self.sending = Some(packet.address);
            // SAFETY: the bus is idle, and `room_for` keeps clear of the packet that is being sent.
            unsafe { self.link.bus.start(packet.address, packet.len) };
        }
        Ok(())
    }
}

#[interrupt]
fn DMA_IRQ_0() {
    with_sender(|sender| {
        sender.link.bus.clear_interrupt();
        // Neither this bus nor these pins can fail.
        sender.send_next().ok();
    });
}

pub struct QueuedLink {
    ring: &'static mut [u8],
    /// Just past the newest packet in it.
    end: usize,
    next: Packet,
}

impl QueuedLink {
    /// There can be only one. `ring` must hold the largest packet.
    pub fn new(link: SpiLink<Spi, Output>, ring: &'static mut [u32]) -> Self {
        let sender = Sender { link, waiting: Deque::new(), sending: None };
        free(|section| SENDER.borrow(section).replace(Some(sender)));
        // SAFETY: no critical section relies on this interrupt being masked.
        unsafe { NVIC::unmask(Interrupt::DMA_IRQ_0) };
        Self { ring: bytemuck::cast_slice_mut(ring), end: 0, next: Packet::default() }
    }

    /// Where so many bytes can go. `None` until older packets have been sent.
    fn room_for(&self, len: usize) -> Option<usize> {
        let (oldest, is_full) = with_sender(|sender| (sender.sending, sender.waiting.is_full()));
        let Some(oldest) = oldest.map(|address| address as usize - self.ring.as_ptr() as usize)
        else {
            return Some(0);
        };
        let has_wrapped = self.end <= oldest;
        match has_wrapped {
            _ if is_full => None,
            true => (self.end + len <= oldest).then_some(self.end),
            false if self.end + len <= self.ring.len() => Some(self.end),
            false => (len <= oldest).then_some(0),
        }
    }

    fn queue(&mut self, pixels: &[u8]) -> Result<(), BusError> {
        let start = loop {
            if let Some(start) = self.room_for(pixels.len()) {
                break start;
            }
        };
        let place = &mut self.ring[start..][..pixels.len()];
        copy(pixels, place);
        // Each starts on a whole word, which makes copying faster.
        self.end = (start + pixels.len()).next_multiple_of(4);
        let packet = Packet {
            address: place.as_ptr() as u32,
            len: pixels.len() as u32,
            ..core::mem::take(&mut self.next)
        };
        with_sender(|sender| {
            sender.waiting.push_back(packet).map_err(|_| BusError)?;
            sender.send_next()
        })
    }

    /// For what is not queued.
    fn when_idle<T>(&mut self, action: impl FnOnce(&mut SpiLink<Spi, Output>) -> T) -> T {
        while with_sender(|sender| sender.sending.is_some()) {}
        with_sender(|sender| action(&mut sender.link))
    }
}

/// On a Cortex-M0 this takes about half the time of `copy_from_slice`, if both start on a word.
fn copy(from: &[u8], to: &mut [u8]) {
    type Block = [u32; 4];
    match (bytemuck::pod_align_to::<u8, Block>(from), bytemuck::pod_align_to_mut::<u8, Block>(to)) {
        (([], blocks, rest), ([], block_places, places)) => {
            for (place, &[a, b, c, d]) in block_places.iter_mut().zip(blocks) {
                // This keeps the compiler from turning the loop back into a call.
                compiler_fence(Ordering::SeqCst);
                *place = [a, b, c, d];
            }
            if !rest.is_empty() {
                places.copy_from_slice(rest);
            }
        }
        _ => to.copy_from_slice(from),
    }
}

impl Interface for QueuedLink {
    type Word = u8;
    type Error = BusError;
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    #[inline]
    fn send_command(&mut self, command: u8, data: &[u8]) -> Result<(), BusError> {
        match command {
            COLUMNS => self.next.columns = data.try_into().ok(),
            ROWS => self.next.rows = data.try_into().ok(),
            WRITE_MEMORY if !data.is_empty() => self.queue(data)?,
            _ => self.when_idle(|link| link.send_command(command, data))?,
        }
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), BusError> {
        self.when_idle(|link| link.send_pixels(pixels))
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), BusError> {
        self.when_idle(|link| link.send_repeated_pixel(pixel, count))
    }
}
