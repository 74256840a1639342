use outflank_rules::Square;
use rand::{Rng, RngExt};
use rand_distr::Gamma;

use crate::{Leaf, MoveStats, Step, Tree, sampling::sample_index};

/// How a [`Classic`] search explores.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClassicSettings {
    /// Simulations a move.
    pub simulations: u32,
    /// The α of the Dirichlet noise. The smaller it is, the fewer moves the noise falls on.
    pub dirichlet_alpha: f32,
    /// The share of the root's priors that is noise.
    pub dirichlet_share: f32,
    /// At 0 the most visited move is played. Above, moves are drawn in proportion to their visits
    /// to the power 1 / `temperature`.
    pub temperature: f32,
}

impl Default for ClassicSettings {
    /// AlphaZero's, with α scaled to Reversi's ten moves or so.
    fn default() -> Self {
        Self { simulations: 800, dirichlet_alpha: 1.0, dirichlet_share: 0.25, temperature: 1.0 }
    }
}

/// AlphaZero's own root rule: PUCT with Dirichlet noise, and the visits as the policy target.
/// It is used as a [`Gumbel`](crate::Gumbel) is.
#[derive(Clone, Debug, Default)]
pub struct Classic {
    settings: ClassicSettings,
    has_noise: bool,
    simulations: u32,
}

impl Classic {
    /// Starts the search of a new root.
    pub fn begin(&mut self, settings: ClassicSettings) {
        *self = Self { settings, has_noise: false, simulations: 0 };
    }

    /// Searches on until a leaf needs its evaluation, or the search is over.
    pub fn next_leaf(&mut self, tree: &mut Tree, rng: &mut impl Rng) -> Option<Leaf> {
        if !self.has_noise {
            if let Some(root) = tree.unevaluated_root() {
                return Some(root);
            }
            self.add_noise(tree, rng);
        }
        while self.simulations < self.settings.simulations {
            match tree.descend() {
                Step::Evaluate(leaf) => {
                    self.simulations += 1;
                    return Some(leaf);
                }
                Step::Solved => self.simulations += 1,
                Step::Blocked => break,
            }
        }
        None
    }

    /// The simulations run since [`Self::begin`]: fewer than asked if the root has been proven.
    pub fn simulations(&self) -> u32 {
        self.simulations
    }

    /// The move to play when the search is over, if the root has one.
    pub fn choice(&self, tree: &Tree, rng: &mut impl Rng) -> Option<Square> {
        let (best, weight) = best_move_and_weights(tree)?;
        if self.settings.temperature <= 0.0 {
            return Some(best.square);
        }
        let drawn = sample_index(tree.moves().map(weight), self.settings.temperature, rng);
        Some(drawn.and_then(|index| tree.moves().nth(index)).unwrap_or(best).square)
    }

    /// Writes the policy target for the legal moves, by rising square, and returns the margin of
    /// the best move.
    pub fn improved_policy(&self, tree: &Tree, policy: &mut Vec<f32>) -> f32 {
        policy.clear();
        let Some((best, weight)) = best_move_and_weights(tree) else { return tree.value() };
        let mut by_square = [0.0; 64];
        tree.moves().for_each(|stats| by_square[stats.square.index()] = weight(stats));
        let total: f32 = by_square.iter().sum();
        let moves = tree.board().legal_moves();
        policy.extend(moves.iter().map(|square| by_square[square.index()] / total));
        best.value.unwrap_or(tree.value())
    }

    fn add_noise(&mut self, tree: &mut Tree, rng: &mut impl Rng) {
        self.has_noise = true;
        let Ok(gamma) = Gamma::new(self.settings.dirichlet_alpha, 1.0) else { return };
        let mut noise = [0.0; 64];
        for square in tree.board().legal_moves() {
            noise[square.index()] = rng.sample(gamma).max(f32::MIN_POSITIVE);
        }
        let total: f32 = noise.iter().sum();
        tree.mix_priors(self.settings.dirichlet_share, |square| noise[square.index()] / total);
    }
}

/// The best move, and what each move counts for: as a rule, its visits.
fn best_move_and_weights(tree: &Tree) -> Option<(MoveStats, impl Fn(MoveStats) -> f32)> {
    let value = |stats: &MoveStats| stats.value.unwrap_or(f32::MIN);
    let proven = tree.moves().filter(|stats| stats.proven);
    let proven = proven.max_by(|a, b| value(a).total_cmp(&value(b)));
    let open = tree.moves().filter(|stats| !stats.proven).max_by(|a, b| {
        a.visits
            .cmp(&b.visits)
            .then(value(a).total_cmp(&value(b)))
            .then(a.prior.total_cmp(&b.prior))
    });
    // A proven move gets no more visits, so they do not say how good it is.
    let best = open.into_iter().chain(proven).max_by(|a, b| value(a).total_cmp(&value(b)))?;
    let weight = move |stats: MoveStats| match best {
        MoveStats { proven: true, .. } => f32::from(stats.proven && stats.value == best.value),
        MoveStats { visits: 0, .. } => stats.prior,
        _ if stats.proven => 0.0,
        _ => stats.visits as f32,
    };
    Some((best, weight))
}
