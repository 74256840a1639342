//! One search on several threads.
//!
//! A simulation takes under a microsecond, too little to share a tree by. So a thread borrows a
//! small branch: it copies the branch out, grows it by half without holding any lock, and grafts
//! it back. The old copy stays behind until the next compaction.

use std::{
    sync::{Arc, Mutex},
    thread,
};

use super::{Edge, EdgeId, EdgeState, NO_NODE, Node, NodeId, ROOT, ROOT_EDGE, Step, Tree};
use crate::{Evaluation, Evaluator};

/// The most visits of a branch that is lent, for each thread. Larger branches need the lock less
/// often, but more of their simulations go where a single thread would not have put them.
const BRANCH_VISITS_PER_THREAD: u32 = 48;
/// In a small tree, the threads together hold at most one part in this many of the visits.
const LENT_PARTS: u32 = 8;

/// What a thread is given to do.
enum Task {
    /// As in a search on one thread.
    Step(Step),
    Branch {
        parent: NodeId,
        via: EdgeId,
        simulations: u32,
    },
}

impl Tree {
    /// [`Self::search`] on `threads` threads. With more than one, the result varies from run to
    /// run.
    pub fn search_on(
        &mut self,
        threads: usize,
        evaluator: &impl Evaluator,
        simulations: u32,
    ) -> u32 {
        if threads <= 1 {
            return self.search(evaluator, simulations);
        }
        self.search(evaluator, 0);
        let settings = self.settings;
        let shared = Mutex::new((self, simulations));
        let lock = || shared.lock().expect("no thread panics");
        // A thread holds a clone while it has a task, and gives it up even by a panic.
        let at_work = Arc::new(());
        let work = || {
            let (mut branch, mut evaluation) = (Self::new(settings), [Evaluation::default()]);
            loop {
                let mut guard = lock();
                let (tree, left) = &mut *guard;
                let has_company = Arc::strong_count(&at_work) > 1;
                let Some(task) = tree.next_task(threads as u32, left, &mut branch, has_company)
                else {
                    return;
                };
                if let Task::Step(Step::Blocked) = task {
                    drop(guard);
                    thread::yield_now();
                    continue;
                }
                let _at_work = Arc::clone(&at_work);
                drop(guard);
                match task {
                    Task::Step(Step::Solved | Step::Blocked) => {}
                    Task::Step(Step::Evaluate(leaf)) => {
                        evaluator.evaluate(&[leaf.board()], &mut evaluation);
                        lock().0.complete(leaf, &evaluation[0]);
                    }
                    Task::Branch { parent, via, simulations } => {
                        branch.search(evaluator, simulations);
                        lock().0.graft(&branch, parent, via);
                    }
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // A thread that the system refuses leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        simulations - lock().1
    }

    /// A thread's next task, whose simulations are taken from those `left`, or none if it is done.
    /// One that finds no way down waits only if another is at work, and so may open one.
    fn next_task(
        &mut self,
        threads: u32,
        left: &mut u32,
        branch: &mut Self,
        has_company: bool,
    ) -> Option<Task> {
        if *left == 0 || self.edges[ROOT_EDGE as usize].state != EdgeState::Estimated {
            return None;
        }
        let task = self.lend(threads, *left, branch);
        *left -= match task {
            Task::Step(Step::Blocked) => has_company.then_some(0)?,
            Task::Step(_) => 1,
            Task::Branch { simulations, .. } => simulations,
        };
        Some(task)
    }

    /// Goes down as a simulation would, to the first branch that is small enough to lend.
    fn lend(&mut self, threads: u32, most_simulations: u32, branch: &mut Self) -> Task {
        self.make_room_for_visits();
        let root_visits = self.edges[ROOT_EDGE as usize].visits;
        let small = (root_visits / (LENT_PARTS * threads)).min(BRANCH_VISITS_PER_THREAD * threads);
        let (mut parent, mut via) = (NO_NODE, ROOT_EDGE);
        loop {
            let Edge { child, visits, value, .. } = self.edges[via as usize];
            if child == NO_NODE {
                self.add_visits(parent, 1);
                return Task::Step(self.descend_from(parent, via, NO_NODE));
            }
            if visits <= small && branch.copy_branch(self, via) {
                let simulations = (1 + visits / 2).min(most_simulations);
                self.add_visits(child, simulations);
                self.edges[via as usize].state = EdgeState::Lent;
                return Task::Branch { parent, via, simulations };
            }
            match self.select(child, visits, value) {
                Some(next) => (parent, via) = (child, next),
                None => return Task::Step(Step::Blocked),
            }
        }
    }

    /// Becomes a copy of what lies below an edge of `source`. Returns false if the copy is of no
    /// use, because another thread is at work there.
    fn copy_branch(&mut self, source: &Self, via: EdgeId) -> bool {
        let edge = source.edges[via as usize];
        self.nodes.clear();
        self.edges.clear();
        self.edges.push(Edge {
            value: source.nodes[edge.child as usize].switch_perspective(edge.value),
            ..edge
        });
        self.append(source, edge.child, NO_NODE, ROOT_EDGE, true);
        !self.edges.iter().any(|edge| matches!(edge.state, EdgeState::Pending | EdgeState::Lent))
    }

    fn graft(&mut self, branch: &Self, parent: NodeId, via: EdgeId) {
        let old = self.nodes[self.edges[via as usize].child as usize];
        self.append(branch, ROOT, parent, via, old.same_mover);
        let Edge { value, state, .. } = branch.edges[ROOT_EDGE as usize];
        let edge = &mut self.edges[via as usize];
        (edge.value, edge.state) = (old.switch_perspective(value), state);
        self.back_up(parent, NO_NODE);
    }

    /// Copies a node of `source` and all below it to the end of this tree, as the child of `via`.
    fn append(
        &mut self,
        source: &Self,
        top: NodeId,
        parent: NodeId,
        via: EdgeId,
        same_mover: bool,
    ) {
        let mut next = self.nodes.len();
        self.append_node(
            source,
            Node { parent, parent_edge: via, same_mover, ..source.nodes[top as usize] },
        );
        while let Some(node) = self.nodes.get(next) {
            for via in node.tried_edges() {
                if let Some(&child) = source.nodes.get(self.edges[via].child as usize) {
                    self.append_node(
                        source,
                        Node { parent: next as NodeId, parent_edge: via as EdgeId, ..child },
                    );
                }
            }
            next += 1;
        }
    }

    fn append_node(&mut self, source: &Self, node: Node) {
        self.edges[node.parent_edge as usize].child = self.nodes.len() as NodeId;
        self.nodes.push(Node { first_edge: self.edges.len() as EdgeId, ..node });
        self.edges.extend_from_slice(&source.edges[node.edges()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{TreeSettings, Uniform};

    #[test]
    fn a_thread_that_finds_no_way_down_waits_for_another_and_joins_in_later() {
        let [mut tree, mut branch] = [(); 2].map(|()| Tree::new(TreeSettings::default()));
        tree.search(&Uniform, 0);
        let (mut left, mut leaves) = (9, Vec::new());
        while let Some(Task::Step(Step::Evaluate(leaf))) =
            tree.next_task(2, &mut left, &mut branch, true)
        {
            leaves.push(leaf);
        }
        let mut next =
            |tree: &mut Tree, company| tree.next_task(2, &mut left, &mut branch, company);
        assert!(matches!(next(&mut tree, true), Some(Task::Step(Step::Blocked))));
        assert!(next(&mut tree, false).is_none());
        tree.complete(leaves.remove(0), &Evaluation::default());
        assert!(matches!(next(&mut tree, true), Some(Task::Step(Step::Evaluate(_)))));
        assert_eq!((leaves.len(), left), (3, 4));
    }

    #[test]
    fn a_lent_branch_has_its_value_for_its_own_mover() {
        let [mut tree, mut branch] = [(); 2].map(|()| Tree::new(TreeSettings::default()));
        tree.search(&Uniform, 4);
        let via = tree.root().first_edge;
        tree.edges[via as usize].value = 3.0;
        assert!(branch.copy_branch(&tree, via));
        assert_eq!(branch.value(), -3.0);
    }
}
