//! Listening to the GUI while the engine thinks.

use std::{
    collections::VecDeque,
    io::{self, BufRead},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

use super::request::Request;
use crate::lines::read_line;

/// How long a search goes on after a `ping`: too short for a person to notice, and long enough
/// that a script's short searches are not cut at random.
const AFTER_PING: Duration = Duration::from_millis(100);
/// How long each search goes on after the last line, which a script sends long before it is due.
const AFTER_END: Duration = Duration::from_secs(2);
/// With this many requests waiting, no more are read.
const CAPACITY: usize = 1024;

/// The GUI's requests, read ahead on a thread of their own.
pub(super) struct Inbox {
    requests: Receiver<io::Result<Request>>,
    ahead: Arc<Mutex<Ahead>>,
}

/// When the requests that end a search came, of those that are still waiting.
#[derive(Default)]
struct Ahead {
    pings: VecDeque<Instant>,
    end: Option<Instant>,
}

impl Inbox {
    /// The thread is not joined, since nothing can end a read but the input itself.
    pub(super) fn open(input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, requests) = sync_channel(CAPACITY);
        let inbox = Self { requests, ahead: Arc::default() };
        let ahead = inbox.ahead.clone();
        thread::Builder::new().spawn(move || {
            let result = listen(input, &sender, &ahead);
            lock(&ahead).end = Some(Instant::now());
            // The server may have gone first.
            let _ = sender.send(result.map(|()| Request::Quit));
        })?;
        Ok(inbox)
    }

    /// Waits for a request. The end of the input is [`Request::Quit`].
    pub(super) fn receive(&self) -> io::Result<Request> {
        let request = self.requests.recv().unwrap_or(Ok(Request::Quit))?;
        if let Request::Ping(_) = request {
            lock(&self.ahead).pings.pop_front();
        }
        Ok(request)
    }

    /// Whether the GUI no longer wants a search that began at `started`.
    pub(super) fn cancels(&self, started: Instant) -> bool {
        let ahead = lock(&self.ahead);
        ahead.pings.front().is_some_and(|ping| ping.elapsed() > AFTER_PING)
            || ahead.end.is_some_and(|end| end.max(started).elapsed() > AFTER_END)
    }
}

fn listen(
    mut input: impl BufRead,
    sender: &SyncSender<io::Result<Request>>,
    ahead: &Mutex<Ahead>,
) -> io::Result<()> {
    while let Some(line) = read_line(&mut input)? {
        if line.is_cut {
            input.skip_until(b'\n')?;
        }
        let Some(request) = Request::parse(&line) else { continue };
        if let Request::Ping(_) = request {
            lock(ahead).pings.push_back(Instant::now());
        }
        if matches!(request, Request::Quit) || sender.send(Ok(request)).is_err() {
            break;
        }
    }
    Ok(())
}

fn lock(ahead: &Mutex<Ahead>) -> MutexGuard<'_, Ahead> {
    ahead.lock().unwrap_or_else(PoisonError::into_inner)
}
