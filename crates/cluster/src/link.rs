//! A connection that mends itself.

use std::{
    error::Error,
    fmt::Display,
    io,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use async_nats::{
    Client, ConnectError, ConnectErrorKind, Event,
    connection::State,
    jetstream::{self, Message, consumer::PullConsumer},
    rustls,
};
use futures_util::StreamExt;
use outflank_arena::Stop;
use tokio::{
    runtime::{Builder, Runtime},
    time::{sleep, timeout},
};

use crate::{ClusterError, Server, ServerEvent, protocol};

/// The wait before something that has failed is tried again.
pub(crate) const RETRY: Duration = Duration::from_millis(250);
/// The longest that a farewell to the server may hold up an exit.
pub(crate) const FAREWELL: Duration = Duration::from_millis(500);
/// How often a flag or the connection is looked at.
pub(crate) const POLL: Duration = Duration::from_millis(50);
/// How long a request for messages stays open. A stalled worker may be sent jobs until it closes.
const PULL: Duration = Duration::from_secs(1);
/// Three pings without an answer break a connection.
const PING: Duration = Duration::from_secs(10);

/// A failure that may pass.
pub(crate) type Trouble = async_nats::Error;

#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) client: Client,
    pub(crate) jetstream: jetstream::Context,
    news: Arc<News>,
}

/// Passes events on, but not the same one over and over.
struct News {
    last: Mutex<ServerEvent>,
    listener: Box<dyn Fn(ServerEvent) + Send + Sync>,
}

impl News {
    fn tell(&self, event: ServerEvent) {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if *last != event {
            *last = event.clone();
            (self.listener)(event);
        }
    }
}

impl Link {
    pub(crate) async fn connect(
        server: &Server,
        name: &str,
        listener: impl Fn(ServerEvent) + Send + Sync + 'static,
    ) -> Result<Self, ClusterError> {
        // The first connection is no news.
        let news = Arc::new(News { last: ServerEvent::Back.into(), listener: Box::new(listener) });
        let (teller, tls_first) = (news.clone(), server.tls_first);
        let options = (server.options()?.name(name).ping_interval(PING))
            .reconnect_delay_callback(|attempts| RETRY * attempts.saturating_sub(1).min(4) as u32)
            .event_callback(move |event| {
                server_event(event).into_iter().for_each(|event| teller.tell(event));
                async {}
            });
        let client = options.connect(server.address.clone()).await.map_err(|error| {
            let (server, cause) = (server.to_string(), protocol::printable(&error.to_string()));
            match error.kind() {
                ConnectErrorKind::Authentication | ConnectErrorKind::AuthorizationViolation => {
                    ClusterError::Login(server)
                }
                ConnectErrorKind::Tls => ClusterError::Tls { server, cause },
                // Under TLS 1.3, a client hears that its certificate is refused at its first read.
                _ if is_tls(&error) => ClusterError::Tls { server, cause },
                // A server that waits for a handshake says nothing until then.
                _ if !tls_first && is_silent(&error) => {
                    let cause =
                        format!("{cause}; if it wants TLS first, add the option nats-tls-first");
                    ClusterError::Unreachable { server, cause }
                }
                _ => ClusterError::Unreachable { server, cause },
            }
        })?;
        if client.max_payload() < protocol::LEAST_PAYLOAD {
            let (has, least) = (client.max_payload(), protocol::LEAST_PAYLOAD);
            let cause = format!("its max_payload is {has} bytes, and must be at least {least}");
            return Err(ClusterError::Unfit { server: server.to_string(), cause });
        }
        Ok(Self { jetstream: jetstream::new(client.clone()), client, news })
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// What is sent without a connection piles up, and is stale by the time that it goes out.
    pub(crate) async fn connected(&self) {
        while !self.is_connected() {
            sleep(POLL).await;
        }
    }

    pub(crate) fn tell(&self, event: ServerEvent) {
        self.news.tell(event);
    }

    /// Reports a failure, unless a lost connection explains it.
    pub(crate) fn complain(&self, what: &str, trouble: impl Display) {
        if self.is_connected() {
            let words = protocol::printable(&format!("{what}: {trouble}"));
            self.news.tell(ServerEvent::Trouble(words));
        }
    }

    /// Hands `take` up to `most` messages as they arrive, for a short while.
    pub(crate) async fn pull(
        &self,
        consumer: &PullConsumer,
        most: usize,
        mut take: impl FnMut(Message),
    ) {
        self.connected().await;
        // The server refuses a request for more than its limit, which is zero if it has none.
        let limit = consumer.cached_info().config.max_batch as usize;
        let most = if limit > 0 { most.min(limit) } else { most };
        let pulling = async {
            let mut batch = consumer.batch().max_messages(most).expires(PULL).messages().await?;
            while let Some(message) = batch.next().await {
                take(message?);
            }
            Ok::<_, Trouble>(())
        };
        // A restarted server has forgotten the request, and will never close it.
        if let Ok(Err(_)) = timeout(2 * PULL, pulling).await {
            sleep(RETRY).await;
        }
    }

    /// Waits for a consumer to exist.
    pub(crate) async fn consumer(&self, stream: &str) -> PullConsumer {
        loop {
            self.connected().await;
            match self.jetstream.get_consumer_from_stream(protocol::CONSUMER, stream).await {
                Ok(consumer) => return consumer,
                Err(_) => sleep(RETRY).await,
            }
        }
    }
}

fn is_silent(error: &ConnectError) -> bool {
    error.kind() == ConnectErrorKind::TimedOut || error.to_string().contains("expected INFO")
}

fn is_tls(error: &ConnectError) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>()?.get_ref());
    cause.is_some_and(|cause| cause.is::<rustls::Error>())
}

fn server_event(event: Event) -> Option<ServerEvent> {
    let trouble = |words: String| Some(ServerEvent::Trouble(protocol::printable(&words)));
    match event {
        Event::Connected => Some(ServerEvent::Back),
        Event::Disconnected => Some(ServerEvent::Lost),
        Event::ServerError(error) => trouble(error.to_string()),
        // A server that is away fails every attempt in this way.
        Event::ClientError(error) if error.to_string().ends_with("IO error") => None,
        Event::ClientError(error) => trouble(error.to_string()),
        _ => None,
    }
}

/// A runtime for one thread, which does not wait for a slow name lookup when it is dropped.
pub(crate) struct Reactor(Option<Runtime>);

impl Reactor {
    /// With room for this many threads that play.
    pub(crate) fn new(players: usize) -> Result<Self, ClusterError> {
        let mut builder = Builder::new_current_thread();
        let runtime = builder.enable_all().max_blocking_threads(players + 4).build();
        Ok(Self(Some(runtime.map_err(ClusterError::Thread)?)))
    }

    pub(crate) fn run<T>(&self, future: impl Future<Output = T>) -> T {
        self.0.as_ref().expect("it is only taken to be dropped").block_on(future)
    }
}

impl Drop for Reactor {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

/// Runs `future`, unless `stop` is raised first.
pub(crate) async fn unless<T>(stop: &Stop, future: impl Future<Output = T>) -> Option<T> {
    let stopped = async {
        while !stop.is_raised() {
            sleep(POLL).await;
        }
    };
    tokio::select! {
        output = future => Some(output),
        () = stopped => None,
    }
}
