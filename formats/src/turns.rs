//! Long work is written once, as an `async fn` that calls `rest` now and then.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// The result of work that never really yields.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("nothing in it waits"),
    }
}
