//! Sending frames by DDP, over a network that may come and go.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use anyhow::{Context, Result};
use ddp_rs::protocol::{DataType, Header, MAX_DATA_LENGTH, PixelConfig, PixelFormat};

use crate::files::{report, warn};

const DDP_PORT: u16 = 4048;
const PATIENCE: Duration = Duration::from_secs(4);
/// A network that has given no error for this long is back.
const CALM: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Host {
    name: String,
    pub port: Option<u16>,
}

/// It may be pasted from a browser's address bar.
impl FromStr for Host {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_start_matches("http://").trim_end_matches('/');
        let is_bare_address = text.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let (name, port) = text
            .rsplit_once(':')
            .filter(|_| !is_bare_address)
            .map_or((text, None), |(name, port)| (name, Some(port)));
        let port = port
            .map(|port| {
                port.parse().ok().filter(|&port| port > 0).ok_or("a port is from 1 to 65535")
            })
            .transpose()?;
        let name = name.trim_matches(['[', ']']);
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || ".-_:%".contains(c)) {
            return Err("expected a name such as wled.local, or an address such as 192.168.1.20");
        }
        Ok(Self { name: name.to_owned(), port })
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Host {
    /// On a thread, since the system sets no limit on how long that takes.
    fn look_up(&self) -> Receiver<SocketAddr> {
        let (name, port) = (self.name.clone(), self.port.unwrap_or(DDP_PORT));
        let (found, answer) = mpsc::channel();
        // WLED listens for DDP on IPv4.
        let address = move || (name, port).to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
        thread::spawn(move || address().map(|address| found.send(address)));
        answer
    }
}

pub struct Sender {
    pub host: Host,
    pub address: SocketAddr,
    pub sent_at: Instant,
    socket: UdpSocket,
    /// Of the last packet.
    header: Header,
    /// When sending last failed, unless it has worked for a while since.
    failed_at: Option<Instant>,
    /// The host may come back at another address. This is the search for that, and when it began.
    search: Option<(Receiver<SocketAddr>, Instant)>,
}

fn socket_to(address: SocketAddr) -> io::Result<UdpSocket> {
    let any = if address.is_ipv4() {
        IpAddr::from(Ipv4Addr::UNSPECIFIED)
    } else {
        Ipv6Addr::UNSPECIFIED.into()
    };
    let socket = UdpSocket::bind((any, 0))?;
    socket.connect(address)?;
    socket.set_write_timeout(Some(Duration::from_millis(100)))?;
    Ok(socket)
}

impl Sender {
    pub fn connect(host: &Host) -> Result<Self> {
        let address = host.look_up().recv_timeout(PATIENCE).ok().with_context(|| {
            format!("cannot find {host}; check that it is on, or give the address that the WLED app shows")
        })?;
        let socket = socket_to(address).with_context(|| format!("cannot reach {host}"))?;
        let pixels = PixelConfig {
            data_type: DataType::RGB,
            data_size: PixelFormat::Pixel8Bits,
            customer_defined: false,
        };
        let header = Header { pixel_config: pixels, ..Header::default() };
        Ok(Self {
            host: host.clone(),
            address,
            sent_at: Instant::now(),
            socket,
            header,
            failed_at: None,
            search: None,
        })
    }

    /// A failure is reported once, and the stream goes on.
    pub fn send(&mut self, frame: &[u8]) {
        self.sent_at = Instant::now();
        if let Err(error) = self.send_packets(frame) {
            if self.failed_at.replace(Instant::now()).is_none() {
                warn(format_args!("{} is not taking frames: {error}; trying on", self.host));
            }
            self.reconnect();
        } else if self.failed_at.take_if(|at| at.elapsed() > CALM).is_some() {
            report(format_args!("{} is taking frames again.", self.host));
        }
    }

    /// The crate's own loop counts to 16, and DDP's sequence numbers end at 15.
    fn send_packets(&mut self, frame: &[u8]) -> io::Result<()> {
        for (offset, data) in (0..).step_by(MAX_DATA_LENGTH).zip(frame.chunks(MAX_DATA_LENGTH)) {
            let header = &mut self.header;
            header.sequence_number = header.sequence_number % 15 + 1;
            (header.offset, header.length) = (offset as u32, data.len() as u16);
            header.packet_type.push(offset + data.len() == frame.len());
            self.socket.send(&[&<[u8; 10]>::from(*header), data].concat())?;
        }
        Ok(())
    }

    /// This computer's own address may have changed too, which takes a new socket.
    fn reconnect(&mut self) {
        let (answer, _) = self.search.get_or_insert_with(|| (self.host.look_up(), Instant::now()));
        if let Ok(address) = answer.try_recv()
            && let Ok(socket) = socket_to(address)
        {
            (self.address, self.socket) = (address, socket);
        }
        self.search.take_if(|(_, began)| began.elapsed() > PATIENCE);
    }
}
