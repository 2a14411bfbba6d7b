//! What a WLED says of itself, over HTTP.

use std::io::{ErrorKind, Read};
use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use life_workbench::config::written::Typed;
use life_workbench::panels::supply::in_amps;
use serde_json::Value;

use super::ddp::Sender;
use crate::files::{report, warn};

const HTTP_PORT: u16 = 80;
const PATIENCE_SECONDS: u64 = 4;
/// A WLED's answer has about a thousand.
const MAX_ANSWER_BYTES: u64 = 64 * 1024;
const MAX_SIDE: u64 = 2048;

pub struct Wled {
    /// Of its web server.
    address: SocketAddr,
    size: (u64, u64),
    limits_current: bool,
}

/// It follows no redirect, which could lead to another host.
fn send(request: minreq::Request) -> Result<minreq::ResponseLazy, minreq::Error> {
    let limit = MAX_ANSWER_BYTES as usize;
    request
        .with_timeout(PATIENCE_SECONDS)
        .with_follow_redirects(false)
        .with_max_headers_size(limit)
        .with_max_status_line_length(limit)
        .send_lazy()
}

impl Wled {
    pub fn ask(sender: &Sender) -> Result<Self> {
        let host = &sender.host;
        let get = |port| {
            let address = SocketAddr::new(sender.address.ip(), port);
            send(minreq::get(format!("http://{address}/json/info"))).map(|answer| (address, answer))
        };
        // A port that is forwarded may carry both the stream and the web server.
        let answered = match get(host.port.unwrap_or(HTTP_PORT)) {
            Err(minreq::Error::IoError(error))
                if error.kind() == ErrorKind::ConnectionRefused && host.port.is_some() =>
            {
                get(HTTP_PORT)
            }
            answered => answered,
        };
        let no_answer = || {
            format!(
                "{host} does not answer; check that it is on, or give its size, as in --display ws2812:32x8"
            )
        };
        let (address, answer) = answered.with_context(no_answer)?;
        let (status, mut body) = (answer.status_code, Vec::new());
        Read::take(answer, MAX_ANSWER_BYTES).read_to_end(&mut body).with_context(no_answer)?;

        let info: Value = serde_json::from_slice(&body).unwrap_or_default();
        let leds = &info["leds"];
        let count = leds["count"].as_u64().filter(|_| status == 200).with_context(|| {
            format!("{host} answers, but not as a WLED does; if it takes DDP, give its size, as in --display ws2812:32x8")
        })?;
        let size = leds["matrix"]["w"].as_u64().zip(leds["matrix"]["h"].as_u64()).with_context(|| {
            format!("{host} has {count} LEDs, but is not set up as a matrix; do that in WLED, under Config, 2D Configuration")
        })?;
        let (width, height) = size;
        ensure!(
            [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)),
            "{host} says that its matrix is {width}x{height}, which cannot be"
        );
        report(format_args!("{host} is a WLED with a {width}x{height} matrix."));
        let limit = leds["maxpwr"]
            .as_u64()
            .and_then(|limit| u32::try_from(limit).ok())
            .filter(|&limit| limit > 0);
        if let Some(limit) = limit {
            report(format_args!(
                "It limits its own current to {}, so the stream needs no cap.",
                in_amps(limit)
            ));
        }
        Ok(Self { address, size, limits_current: limit.is_some() })
    }

    /// What it adds to a config that does not say otherwise.
    pub fn options(&self) -> Typed {
        let mut options =
            Typed::of(&[("display", &format!("ws2812:{}x{}", self.size.0, self.size.1))]);
        options.set("milliamps", self.limits_current.then_some("unlimited"));
        options
    }

    /// Otherwise it would go back to its own effect, soon after the last dark frame.
    pub fn switch_off(&self) {
        let request = minreq::post(format!("http://{}/json/state", self.address));
        if let Err(error) = send(
            request.with_header("Content-Type", "application/json").with_body(r#"{"on":false}"#),
        ) {
            warn(format_args!("cannot switch WLED off: {error}"));
        }
    }
}
