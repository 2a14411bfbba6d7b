//! A TFT's serial interface, on an SPI bus that it has to itself.

use embedded_hal::{digital::OutputPin, spi::SpiBus};
use mipidsi::interface::{Interface, InterfaceKind};

use crate::driver::BusError;

/// Unlike mipidsi's own `SpiInterface`, this does not wait for a command's last bytes to go out.
/// So where the bus has DMA, the next pixels are drawn while these are sent.
pub struct SpiLink<S, P> {
    /// A TFT with no select pin needs this in mode 3, where the clock rests high.
    pub bus: S,
    /// DC, which is high for data and low for a command.
    pub is_data: P,
    /// CS, if the module has one.
    pub select: Option<P>,
}

impl<S: SpiBus, P: OutputPin> Interface for SpiLink<S, P> {
    type Word = u8;
    type Error = BusError;
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, data: &[u8]) -> Result<(), BusError> {
        self.bus.flush().map_err(BusError::from_any)?;
        // A pulse on CS puts the panel back in step, if noise has cost it a bit.
        self.select.as_mut().map_or(Ok(()), P::set_high).map_err(BusError::from_any)?;
        self.is_data.set_low().map_err(BusError::from_any)?;
        self.select.as_mut().map_or(Ok(()), P::set_low).map_err(BusError::from_any)?;
        self.bus.write(&[command]).map_err(BusError::from_any)?;
        self.bus.flush().map_err(BusError::from_any)?;
        self.is_data.set_high().map_err(BusError::from_any)?;
        self.bus.write(data).map_err(BusError::from_any)
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), BusError> {
        pixels.into_iter().try_for_each(|pixel| self.bus.write(&pixel)).map_err(BusError::from_any)
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), BusError> {
        self.send_pixels((0..count).map(|_| pixel))
    }
}
