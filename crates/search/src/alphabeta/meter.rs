//! Counting nodes, and noticing when to stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The nodes of one search, on all its threads.
pub(super) struct NodeBudget {
    spent: AtomicU64,
    pub limit: u64,
}

impl NodeBudget {
    pub fn new(limit: u64) -> Self {
        Self { spent: AtomicU64::new(0), limit }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }
}

/// One thread's account with a [`NodeBudget`].
pub(super) struct Meter<'a> {
    budget: &'a NodeBudget,
    stop: &'a dyn Fn() -> bool,
    /// The most ticks between two calls of `stop`.
    interval: u64,
    /// The nodes that the budget has yet to be told of.
    unreported: u64,
    /// The ticks until the next report: none once it has stopped.
    allowance: u64,
    stopped: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a NodeBudget, stop: &'a dyn Fn() -> bool, interval: u64) -> Self {
        Self { budget, stop, interval, unreported: 0, allowance: 0, stopped: false }
    }

    /// The nodes of the search so far.
    pub fn nodes(&self) -> u64 {
        self.budget.spent() + self.unreported
    }

    /// Counts a node, and says whether it is time to [`Self::report`].
    #[inline(always)]
    pub fn count(&mut self) -> bool {
        self.unreported += 1;
        self.tick()
    }

    /// The same for an evaluation of a node that the solver counts.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        self.allowance = self.allowance.saturating_sub(1);
        self.allowance == 0
    }

    /// Tells the budget of its own nodes and of these others. Returns how many are left, or
    /// nothing if the search is to stop.
    pub fn report(&mut self, others: u64) -> Option<u64> {
        let nodes = std::mem::take(&mut self.unreported) + others;
        let spent = self.budget.spent.fetch_add(nodes, Relaxed) + nodes;
        self.stopped = self.stopped || spent >= self.budget.limit || (self.stop)();
        let left = (!self.stopped).then(|| self.budget.limit - spent);
        self.allowance = left.map_or(0, |left| self.interval.min(left));
        left
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.spent.fetch_add(self.unreported, Relaxed);
    }
}
