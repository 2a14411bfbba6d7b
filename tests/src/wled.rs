//! A WLED on loopback: its receiver of DDP and its web server, as its source has them behave.

use std::io::{Read, Write};
use std::net::{TcpListener, UdpSocket};
use std::sync::mpsc::{Receiver, channel};
use std::{thread, time::Duration};

use crate::walls::Pixel;

pub struct Wled {
    /// Of both.
    pub port: u16,
    /// `None` while it is off the network.
    pub socket: Option<UdpSocket>,
    /// Each HTTP request, whole.
    pub requests: Receiver<String>,
    leds: Vec<Pixel>,
}

impl Wled {
    /// Its web server gives `answer` to every request, or with `None` says nothing.
    pub fn start(leds: usize, answer: Option<String>) -> Self {
        let bind = |_| {
            let server = TcpListener::bind("127.0.0.1:0").ok()?;
            Some((UdpSocket::bind(server.local_addr().ok()?).ok()?, server))
        };
        let (socket, server) = (0..100).find_map(bind).unwrap();
        let (report, requests) = channel();
        thread::spawn(move || {
            for mut client in server.incoming().flatten() {
                let mut request = vec![0; 4096];
                let len = client.read(&mut request).unwrap();
                report.send(String::from_utf8_lossy(&request[..len]).into_owned()).ok();
                match &answer {
                    Some(answer) => drop(client.write_all(answer.as_bytes())),
                    None => drop(client.read(&mut request)),
                }
            }
        });
        Self {
            port: socket.local_addr().unwrap().port(),
            socket: Some(socket),
            requests,
            leds: vec![[9; 3]; leds],
        }
    }

    /// One that is set up as a matrix. `limit` is its own on current, in mA, or 0.
    pub fn matrix(width: usize, height: usize, limit: u32) -> Self {
        let count = width * height;
        let info = format!(
            r#"{{"ver":"0.15.1","leds":{{"count":{count},"pwr":0,"maxpwr":{limit},"matrix":{{"w":{width},"h":{height}}}}},"name":"WLED"}}"#
        );
        Self::start(count, Some(ok(&info)))
    }

    pub fn come_back(&mut self) {
        self.socket = Some(UdpSocket::bind(("127.0.0.1", self.port)).unwrap());
    }

    /// Takes packets until one says to show the LEDs.
    pub fn next_frame(&mut self) -> Vec<Pixel> {
        let socket = self.socket.as_ref().unwrap();
        // This only stops a broken test from hanging.
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        loop {
            let mut packet = [0; 2048];
            let len = socket.recv(&mut packet).unwrap();
            let (&[flags, sequence, kind, destination, a, b, c, d, high, low], data) =
                packet[..len].split_first_chunk().unwrap();
            assert!(
                flags & !1 == 0x40
                    && (1..=15).contains(&sequence)
                    && (kind, destination) == (0x0b, 1)
            );
            assert!(
                data.len() == usize::from(u16::from_be_bytes([high, low]))
                    && data.len() <= 1440
                    && data.len() % 3 == 0
            );
            let first = u32::from_be_bytes([a, b, c, d]) as usize / 3;
            self.leds
                .iter_mut()
                .skip(first)
                .zip(data.as_chunks().0)
                .for_each(|(led, pixel)| *led = *pixel);
            if flags & 1 == 1 {
                return self.leds.clone();
            }
        }
    }
}

/// An HTTP answer with this body.
pub fn ok(body: &str) -> String {
    format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
}
