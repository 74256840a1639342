use std::hint::select_unpredictable;

use outflank_rules::Square;
use outflank_search::softmax::{ln, max, softmax};
use rand::Rng;

use crate::{
    Leaf, MoveStats, Step, Tree,
    halving::{HalvingStep, SequentialHalving},
    sampling::gumbel_noise,
};

/// How a [`Gumbel`] search spends its simulations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GumbelSettings {
    /// Simulations a move.
    pub simulations: u32,
    /// The most moves that are searched.
    pub candidates: usize,
    /// A move's σ is (50 + the most visits of any move) · `value_scale` · its Q in discs. Q is not
    /// rescaled to the range of the position's moves, which would stretch tiny gaps.
    pub value_scale: f32,
    /// The policy target is softmax(`prior_weight` · logit + σ). At the paper's 1, each round of
    /// learning makes the policy sharper, until the search no longer looks at its second choice.
    /// Under 1, the logits settle in proportion to the moves' values.
    ///
    /// What this takes from a move's logit, its value puts back. A move that was not tried has only
    /// the others' value, and would drift up towards them however bad it is, so it keeps its whole logit.
    pub prior_weight: f32,
    /// The scale of the noise: 1 samples the policy, and 0 is no noise.
    pub noise: f32,
}

impl Default for GumbelSettings {
    fn default() -> Self {
        Self { simulations: 32, candidates: 8, value_scale: 0.01, prior_weight: 0.4, noise: 1.0 }
    }
}

/// The root rule of Gumbel AlphaZero (Danihelka et al., 2022), which improves the policy even
/// with very few simulations.
///
/// ```
/// use outflank_mcts::{Evaluation, Gumbel, GumbelSettings, Tree, TreeSettings};
/// use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
///
/// let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
/// let mut tree = Tree::new(TreeSettings::default());
/// let mut gumbel = Gumbel::default();
/// let mut settings = GumbelSettings::default();
/// settings.simulations = 16;
/// gumbel.begin(settings);
/// while let Some(leaf) = gumbel.next_leaf(&mut tree, &mut rng) {
///     tree.complete(leaf, &Evaluation::default());
/// }
/// assert_eq!(gumbel.simulations(), 16);
/// assert!(gumbel.choice(&tree).is_some());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Gumbel {
    /// Until the candidates are drawn, which needs the root's evaluation.
    pending_settings: Option<GumbelSettings>,
    value_scale: f32,
    prior_weight: f32,
    halving: SequentialHalving,
    candidates: Vec<Candidate>,
    simulations: u32,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    square: Square,
    /// g + logit.
    noisy_logit: f32,
    /// g + logit + σ.
    score: f32,
}

/// The paper's c_visit: how much the values count before the visits grow.
const VISIT_OFFSET: f32 = 50.0;

impl Gumbel {
    /// Starts the search of a new root.
    pub fn begin(&mut self, settings: GumbelSettings) {
        (self.pending_settings, self.value_scale) = (Some(settings), settings.value_scale);
        self.prior_weight = settings.prior_weight;
        self.simulations = 0;
    }

    /// Searches on until a leaf needs its evaluation, or the search is over.
    pub fn next_leaf(&mut self, tree: &mut Tree, rng: &mut impl Rng) -> Option<Leaf> {
        if let Some(settings) = self.pending_settings {
            if let Some(root) = tree.unevaluated_root() {
                return Some(root);
            }
            self.draw_candidates(settings, tree, rng);
        }
        loop {
            match self.halving.next()? {
                HalvingStep::Keep(count) => {
                    self.score(tree);
                    self.keep(count);
                }
                HalvingStep::Visit(index) => match tree.descend_by(self.candidates[index].square) {
                    Step::Evaluate(leaf) => {
                        self.simulations += 1;
                        return Some(leaf);
                    }
                    Step::Solved => self.simulations += 1,
                    Step::Blocked => {}
                },
            }
        }
    }

    /// The simulations run since [`Self::begin`]. Visits to proven moves are skipped, not counted.
    pub fn simulations(&self) -> u32 {
        self.simulations
    }

    /// The move to play when the search is over, if the root has one.
    pub fn choice(&mut self, tree: &Tree) -> Option<Square> {
        self.score(tree);
        self.keep(1);
        self.candidates.first().map(|candidate| candidate.square)
    }

    /// Writes the policy target for the legal moves, by rising square, and returns the margin of
    /// playing by it. The noise has no part in either.
    pub fn improved_policy(&self, tree: &Tree, policy: &mut Vec<f32>) -> f32 {
        let q_transform = QTransform::new(tree, self.value_scale);
        let (moves, mut values) = (tree.board().legal_moves(), [f32::NAN; 64]);
        let (restored, level) = (1.0 - self.prior_weight, tried_logit(tree));
        policy.resize(moves.len(), 0.0);
        for stats in tree.moves() {
            let (logit, place) = (
                ln(stats.prior),
                (moves.0 << 1 << (63 - stats.square.index())).count_ones() as usize,
            );
            let kept = if stats.value.is_none() { restored * (logit - level) } else { 0.0 };
            policy[place] = self.prior_weight * logit + q_transform.sigma(stats) + kept;
            values[place] = stats.value.unwrap_or(f32::NAN);
        }
        softmax(policy);

        let tried = values.iter().zip(&*policy).filter(|(value, _)| !value.is_nan());
        let (sum, shares) = tried.fold((0.0, 0.0), |(sum, shares), (value, share)| {
            (sum + share * value, shares + share)
        });
        if shares > 0.0 { sum / shares } else { tree.estimate() }
    }

    fn draw_candidates(&mut self, settings: GumbelSettings, tree: &Tree, rng: &mut impl Rng) {
        self.pending_settings = None;
        self.candidates.clear();
        self.candidates.extend(tree.moves().map(|stats| {
            let noisy_logit = settings.noise * gumbel_noise(rng) + ln(stats.prior);
            Candidate { square: stats.square, noisy_logit, score: noisy_logit }
        }));
        self.keep(settings.candidates.max(1));
        self.halving = SequentialHalving::new(settings.simulations, self.candidates.len());
    }

    fn score(&mut self, tree: &Tree) {
        let q_transform = QTransform::new(tree, self.value_scale);
        let mut sigmas = [q_transform.per_disc * q_transform.mixed_value; 64];
        for stats in tree.tried_moves() {
            sigmas[stats.square.index()] = q_transform.sigma(stats);
        }
        for candidate in &mut self.candidates {
            candidate.score = candidate.noisy_logit + sigmas[candidate.square.index()];
        }
    }

    /// Keeps the best, in order. Unlike a sort, it has no branch that depends on the scores.
    fn keep(&mut self, count: usize) {
        let count = count.min(self.candidates.len());
        for place in 0..count {
            let (mut best, mut score) = (place, f32::MIN);
            for (at, candidate) in self.candidates.iter().enumerate().skip(place) {
                best = select_unpredictable(candidate.score > score, at, best);
                score = max(score, candidate.score);
            }
            self.candidates.swap(place, best);
        }
        self.candidates.truncate(count);
    }
}

/// The logit that goes with the mixed value: the tried moves' mean, weighted by their priors.
fn tried_logit(tree: &Tree) -> f32 {
    let priors = tree.tried_moves().map(|stats| stats.prior);
    let (sum, total) =
        priors.fold((0.0, 0.0), |(sum, total), prior| (sum + prior * ln(prior), total + prior));
    if total > 0.0 { sum / total } else { 0.0 }
}

/// Turns the root's values into logits.
struct QTransform {
    per_disc: f32,
    /// The Q of a move that was not tried: the paper's mixed value.
    mixed_value: f32,
}

impl QTransform {
    fn new(tree: &Tree, value_scale: f32) -> Self {
        let (mut visits, mut most_visits, mut priors, mut weighted) = (0, 0, 0.0, 0.0);
        for stats in tree.tried_moves() {
            if let Some(value) = stats.value {
                visits += stats.visits;
                most_visits = most_visits.max(stats.visits);
                priors += stats.prior;
                weighted += stats.prior * value;
            }
        }
        let tried = if visits == 0 { 0.0 } else { visits as f32 * weighted / priors };
        Self {
            per_disc: (VISIT_OFFSET + most_visits as f32) * value_scale,
            mixed_value: (tree.estimate() + tried) / (1 + visits) as f32,
        }
    }

    fn sigma(&self, stats: MoveStats) -> f32 {
        self.per_disc * stats.value.unwrap_or(self.mixed_value)
    }
}
