//! The evaluator's opinions, kept so that deeper searches need not ask again.
//!
//! Threads share it without locks. Two writers can leave one board's margin with another's policy,
//! which costs a poor order of moves and nothing more.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outflank_rules::{Bitboard, Board, Square};
use outflank_solver::{Slots, hash};

use super::score::{DISC, Score, estimated};
use crate::Evaluation;

/// The moves whose logits are kept. A board hardly ever has more, and those count as the worst.
const KEPT_MOVES: usize = 24;
/// Losses are kept in this unit, up to 255 of it.
const LOSS_UNIT: Score = DISC / 4;

/// An [`Evaluation`], as the search uses it.
#[derive(Clone, Copy)]
pub(super) struct Opinion {
    pub score: Score,
    /// For each legal move in order, how much worse than the best the policy thinks it.
    losses: [u8; KEPT_MOVES],
}

impl Opinion {
    /// `discs_per_logit` says what the policy's logits mean.
    #[inline(always)]
    pub fn new(evaluation: &Evaluation, moves: Bitboard, discs_per_logit: f32) -> Self {
        let logits = || moves.iter().map(|square| evaluation.logits[square.index()]);
        let (best, mut losses) = (logits().fold(f32::MIN, f32::max), [u8::MAX; KEPT_MOVES]);
        for (loss, logit) in losses.iter_mut().zip(logits()) {
            *loss = ((best - logit) * discs_per_logit * (DISC / LOSS_UNIT) as f32 + 0.5) as u8;
        }
        Self { score: estimated(evaluation.margin), losses }
    }

    /// Each of the board's legal `moves`, with what it is expected to lose against the best.
    #[inline(always)]
    pub fn losses(self, moves: Bitboard) -> impl Iterator<Item = (Square, Score)> {
        let losses = self.losses.into_iter().chain(std::iter::repeat(u8::MAX));
        moves.iter().zip(losses.map(|loss| LOSS_UNIT * Score::from(loss)))
    }
}

/// The upper 48 bits of a board's hash over its score, and then any losses.
#[derive(Default)]
#[repr(align(32))]
struct Slot([AtomicU64; 4]);

/// The first word alone.
#[derive(Default)]
struct Word(AtomicU64);

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|word| word.load(Relaxed).into()))
    }
}

impl Clone for Word {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

fn signed(hash: u64, score: Score) -> u64 {
    hash & !0xffff | u64::from(score as u16)
}

fn score_in(word: &AtomicU64, hash: u64) -> Option<Score> {
    let word = word.load(Relaxed);
    ((word ^ hash) >> 16 == 0).then_some((word as i16).into())
}

/// Leaves need only a score, and so have smaller slots of their own.
#[derive(Default)]
pub(super) struct EvaluationCache {
    scores: Slots<Word>,
    opinions: Slots<Slot>,
}

impl EvaluationCache {
    /// As [`Slots::grow`].
    pub fn grow(&mut self, bytes: usize, room: usize, stop: &dyn Fn() -> bool) {
        self.scores.grow(bytes / 2, room / 2, stop);
        self.opinions.grow(bytes / 2, room / 2, stop);
    }

    pub fn clear(&mut self) {
        self.scores.clear();
        self.opinions.clear();
    }

    #[inline(always)]
    pub fn prefetch_score(&self, board: Board) {
        self.scores.prefetch(hash(board));
    }

    #[inline(always)]
    pub fn prefetch_opinion(&self, board: Board) {
        self.opinions.prefetch(hash(board));
    }

    /// The board's score, from `evaluate` if it is not at hand.
    #[inline(always)]
    pub fn score(&self, board: Board, evaluate: impl FnOnce() -> Score) -> Score {
        let hash = hash(board);
        let Word(word) = self.scores.at(hash);
        score_in(word, hash).unwrap_or_else(|| {
            let score = evaluate();
            word.store(signed(hash, score), Relaxed);
            score
        })
    }

    /// The opinion of the board, from `evaluate` if it is not at hand.
    #[inline(always)]
    pub fn opinion(&self, board: Board, evaluate: impl FnOnce() -> Opinion) -> Opinion {
        let hash = hash(board);
        let Slot([first, losses @ ..]) = self.opinions.at(hash);
        if let Some(score) = score_in(first, hash) {
            let losses = losses.each_ref().map(|word| word.load(Relaxed));
            return Opinion { score, losses: bytemuck::cast(losses) };
        }
        let opinion = evaluate();
        for (word, bits) in losses.iter().zip(bytemuck::cast::<_, [u64; 3]>(opinion.losses)) {
            word.store(bits, Relaxed);
        }
        first.store(signed(hash, opinion.score), Relaxed);
        self.scores.at(hash).0.store(signed(hash, opinion.score), Relaxed);
        opinion
    }
}
