//! A run's weights, each set fetched once and kept while jobs may need it.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use async_nats::jetstream::object_store::InfoErrorKind;
use outflank_infer::{MAX_FILE_BYTES, Network};
use outflank_mcts::Evaluator;
use outflank_trainer::{Device, this_machine};
use tokio::sync::OnceCell;

use super::{context::WorkerContext, download::download, error::JobError};
use crate::{
    WorkerEvent,
    protocol::{Id, Order, printable},
};

/// More than the longest lag keeps in use.
const MOST_SETS: u64 = 16;

/// A network on the device that plays it.
#[derive(Clone)]
pub(super) struct LoadedNetwork {
    pub(super) evaluator: Arc<dyn Evaluator>,
    /// The type of machine that its games come from.
    pub(super) machine: String,
}

#[derive(Default)]
pub(super) struct WeightsCache(Mutex<Sets>);

#[derive(Default)]
struct Sets {
    oldest: u64,
    by_number: BTreeMap<u64, Arc<OnceCell<LoadedNetwork>>>,
}

impl WeightsCache {
    pub(super) async fn get(
        &self,
        context: &WorkerContext,
        run: Id,
        order: &Order,
    ) -> Result<LoadedNetwork, JobError> {
        let cell = {
            let sets = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let oldest = order.oldest_weights.max(order.weights.saturating_sub(MOST_SETS));
            sets.oldest = sets.oldest.max(oldest);
            sets.by_number = sets.by_number.split_off(&sets.oldest);
            if order.weights < sets.oldest {
                return Err(JobError::Stale);
            }
            sets.by_number.entry(order.weights).or_default().clone()
        };
        cell.get_or_try_init(|| fetch(context, run, order.weights)).await.cloned()
    }
}

async fn fetch(context: &WorkerContext, run: Id, number: u64) -> Result<LoadedNetwork, JobError> {
    let unusable = |fault| JobError::Unplayable(format!("its weights are unusable: {fault}"));
    let _turn = context.download.lock().await;
    let store = context.link.jetstream.get_object_store(run.bucket()).await?;
    let object = match store.info(number.to_string()).await {
        Err(error) if error.kind() == InfoErrorKind::NotFound => return Err(JobError::Stale),
        object => object?,
    };
    let size = object.size;
    if size as u64 > MAX_FILE_BYTES {
        return Err(unusable(format!("they are {size} bytes long, more than any network")));
    }
    let [.., chunks] = run.streams();
    let bytes = download(&context.link.jetstream.get_stream(chunks).await?, &object).await?;
    let network = Network::from_safetensors(&bytes).map_err(|fault| unusable(fault.to_string()))?;
    context.tell(WorkerEvent::Fetched { run: run.to_string(), weights: number });
    let device = if context.device.runs(&network.architecture()) {
        &context.device
    } else {
        &Device::default()
    };
    let machine = printable(&this_machine(device).machine());
    Ok(LoadedNetwork { evaluator: device.evaluator(network.into()), machine })
}
