//! One Elo table from the matches of many players: the Bradley–Terry model, fitted by maximum
//! likelihood.

use serde::{Deserialize, Serialize};

use crate::{ELO_PER_LOGIT, Elo, PairTally, Z_95, expected_score, matrix::Cholesky};

/// Newton's method stops when no rating moves by more Elo than this.
const TOLERANCE: f64 = 1e-4;
/// The most that one step may change the lead in any match, in Elo. Far from the answer the
/// likelihood is nearly flat, and a full step would overshoot.
const LONGEST_STEP: f64 = ELO_PER_LOGIT;
/// Far more than a fit takes: a lead of 3,000 Elo is reached in under 20 steps.
const MAX_STEPS: usize = 200;

/// Keeps the equations solvable in floating point, however far apart two players are put.
const LEAST_INFORMATION: f64 = 1e-6;

/// How much evidence it takes to believe that a match's pairs vary less than the most they can:
/// the variance of two pairs that are each a coin toss. Checked by the coverage simulations.
const CAUTION: f64 = 0.5;

/// The results between two players, who are known by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// The player from whose side the tally is told.
    pub first: usize,
    /// Its opponent.
    pub second: usize,
    /// Their results.
    pub tally: PairTally,
}

/// Why there are no ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// This player cannot be rated.
    #[error("no chain of matches links player {0} to player 0")]
    Unconnected(usize),
    /// This many players would take too long.
    #[error(
        "{0} players are too many for one table: the limit is 2,700, or more if most of them meet \
         only a few others"
    )]
    TooLarge(usize),
    /// The caller said to stop.
    #[error("stopped")]
    Stopped,
}

/// The most likely ratings of some players. Only their differences have a meaning.
///
/// Each player is credited with one drawn game, shared among its opponents, which keeps the
/// rating of one that won or lost everything finite. Such a rating is a cautious bound, not a
/// measurement.
///
/// ```
/// use outflank_stats::{PairTally, Pairing, Ratings};
///
/// let tally = PairTally([10, 0, 80, 0, 110]); // 75%, or 191 Elo
/// let results = [(1, 0), (2, 1)].map(|(first, second)| Pairing { first, second, tally });
/// let lead = Ratings::fit(3, &results)?.difference(2, 0);
/// assert!((lead.elo - 381.0).abs() < 1.0 && lead.low > 300.0);
/// # Ok::<(), outflank_stats::FitError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ratings {
    /// Player 0 is at 0.
    elos: Vec<f64>,
    links: Vec<Link>,
    /// Each link's [`Link::variance`] at `elos`.
    variances: Vec<f64>,
    /// Of the log-likelihood, in log odds, at `elos`.
    curvature: Cholesky,
}

/// A pairing as the likelihood sees it.
#[derive(Clone, Debug)]
struct Link {
    pairing: Pairing,
    /// Its pairs, with its share of the drawn games.
    weight: f64,
    /// The first player's score in those.
    score: f64,
}

impl Link {
    /// Each of (first, second) and (second, first), with whether the former took any points.
    fn sides(&self) -> [((usize, usize), bool); 2] {
        let Pairing { first, second, tally } = self.pairing;
        [((first, second), tally.score() > 0.0), ((second, first), tally.score() < 1.0)]
    }

    fn lead(&self, values: &[f64]) -> f64 {
        values[self.pairing.first] - values[self.pairing.second]
    }

    /// The variance of the summed pair scores if each pair were all or nothing: the most possible.
    fn information(&self, elos: &[f64]) -> f64 {
        let lead = self.lead(elos);
        (self.weight * expected_score(lead) * expected_score(-lead)).max(LEAST_INFORMATION)
    }

    /// The variance of the summed pair scores, going by how much they did vary.
    fn variance(&self, elos: &[f64]) -> f64 {
        let expected = expected_score(self.lead(elos));
        let seen = self.pairing.tally.sum(|score| (score - expected) * (score - expected));
        let most = self.information(elos);
        most * (seen + CAUTION) / (most + CAUTION)
    }
}

impl Ratings {
    /// Rates players `0..players`. Two players may meet in any number of pairings.
    ///
    /// # Panics
    /// If a pairing names a player outside that range.
    pub fn fit(players: usize, pairings: &[Pairing]) -> Result<Self, FitError> {
        Self::fit_until(players, pairings, || false)
    }

    /// [`Self::fit`], which asks `stop` before each step.
    pub fn fit_until(
        players: usize,
        pairings: &[Pairing],
        stop: impl Fn() -> bool,
    ) -> Result<Self, FitError> {
        let links = link(players, pairings);
        if let Some(player) = linked_to(0, players, pairings).iter().position(|linked| !linked) {
            return Err(FitError::Unconnected(player));
        }
        // The solver needs an unknown, even if there is no player.
        let mut elos = vec![0.0; players.max(1)];
        for _ in 0..MAX_STEPS {
            if stop() {
                return Err(FitError::Stopped);
            }
            let step = curvature(&links, &elos)?.solve(slope(&links, &elos));
            let longest = links.iter().map(|link| link.lead(&step).abs()).fold(0.0, f64::max);
            let share = (LONGEST_STEP / longest).min(1.0);
            elos.iter_mut().zip(step).for_each(|(elo, step)| *elo += share * step);
            if longest < TOLERANCE {
                break;
            }
        }
        let curvature = curvature(&links, &elos)?;
        elos.truncate(players);
        let variances = links.iter().map(|link| link.variance(&elos)).collect();
        Ok(Self { curvature, variances, elos, links })
    }

    /// How much stronger `player` is than `anchor`. Always finite: see [`Self::open_table`].
    pub fn difference(&self, player: usize, anchor: usize) -> Elo {
        self.contrast(&[player], &[anchor])
    }

    /// The estimate of [`Self::difference`], which costs nothing beside its interval.
    pub fn lead(&self, player: usize, anchor: usize) -> f64 {
        self.elos[player] - self.elos[anchor]
    }

    /// Every player's [`Self::difference`] from `anchor`, by number.
    pub fn table(&self, anchor: usize) -> Vec<Elo> {
        (0..self.elos.len()).map(|player| self.difference(player, anchor)).collect()
    }

    /// [`Self::table`], with an infinite end wherever only the credited draws bound it. A lead has
    /// an upper bound only if the anchor took points from the player, or from a player that did,
    /// and so on.
    pub fn open_table(&self, anchor: usize) -> impl Iterator<Item = Elo> {
        let (players, took_points) = (self.elos.len(), self.took_points());
        let gave_points = Vec::from_iter(took_points.iter().map(|&(taker, giver)| (giver, taker)));
        let [has_low, has_high] =
            [gave_points, took_points].map(|it| reached(players, anchor, &it));
        (0..players).map(move |it| open(self.difference(it, anchor), has_low[it], has_high[it]))
    }

    /// `lead`, of `these` over `those`, without the ends that no game supports.
    pub(crate) fn opened(&self, lead: Elo, these: &[usize], those: &[usize]) -> Elo {
        let took_points = self.took_points();
        let keep_up = |chasers: &[usize], leaders: &[usize]| {
            let mut reaches =
                chasers.iter().map(|&from| reached(self.elos.len(), from, &took_points));
            reaches.all(|reached| leaders.iter().all(|&leader| reached[leader]))
        };
        open(lead, keep_up(these, those), keep_up(those, these))
    }

    /// Each player, with one from which it took any points.
    fn took_points(&self) -> Vec<(usize, usize)> {
        let sides = self.links.iter().flat_map(Link::sides);
        sides.filter_map(|(side, scored)| scored.then_some(side)).collect()
    }

    /// The mean rating of `these` less that of `those`, with the sandwich estimate of its
    /// variance: each match adds its own, times the square of its influence.
    pub fn contrast(&self, these: &[usize], those: &[usize]) -> Elo {
        let mut weights = vec![0.0; self.elos.len()];
        these.iter().for_each(|&player| weights[player] += 1.0 / these.len() as f64);
        those.iter().for_each(|&player| weights[player] -= 1.0 / those.len() as f64);
        let elo = weights.iter().zip(&self.elos).map(|(weight, elo)| weight * elo).sum();

        let influence = self.curvature.solve(weights);
        let share = |(link, variance): (&Link, &f64)| link.lead(&influence).powi(2) * variance;
        let variance: f64 = self.links.iter().zip(&self.variances).map(share).sum();
        Elo::around(elo, Z_95 * ELO_PER_LOGIT * variance.sqrt())
    }
}

fn open(Elo { elo, low, high }: Elo, has_low: bool, has_high: bool) -> Elo {
    let end = |end, is_known, infinity| if is_known { end } else { infinity };
    Elo { elo, low: end(low, has_low, f64::NEG_INFINITY), high: end(high, has_high, f64::INFINITY) }
}

/// For each of players `0..players`, whether a chain of matches links it to `anchor`.
pub fn linked_to(anchor: usize, players: usize, pairings: &[Pairing]) -> Vec<bool> {
    let played = pairings.iter().filter(|pairing| pairing.tally.pairs() > 0);
    let met = played.flat_map(|&Pairing { first, second, .. }| [(first, second), (second, first)]);
    reached(players, anchor, &Vec::from_iter(met))
}

/// The pairings that carry information, with the drawn games added.
fn link(players: usize, pairings: &[Pairing]) -> Vec<Link> {
    let played = pairings.iter().filter(|p| p.tally.pairs() > 0 && p.first != p.second);
    let mut matches = vec![0.0; players];
    for pairing in played.clone() {
        matches[pairing.first] += 1.0;
        matches[pairing.second] += 1.0;
    }
    let with_draws = |&pairing: &Pairing| {
        // A drawn game is half a pair, and each of its two players brings half of it.
        let drawn = 0.25 / matches[pairing.first] + 0.25 / matches[pairing.second];
        let weight = f64::from(pairing.tally.pairs()) + drawn;
        Link { pairing, weight, score: (pairing.tally.sum(|score| score) + drawn / 2.0) / weight }
    };
    played.map(with_draws).collect()
}

/// For each player, whether a chain of (from, to) steps leads to it from `start`.
fn reached(players: usize, start: usize, steps: &[(usize, usize)]) -> Vec<bool> {
    let mut onward = vec![Vec::new(); players];
    steps.iter().for_each(|&(from, to)| onward[from].push(to));
    let (mut reached, mut frontier) = (vec![false; players], vec![start]);
    while let Some(player) = frontier.pop() {
        if reached.get(player) == Some(&false) {
            reached[player] = true;
            frontier.append(&mut onward[player]);
        }
    }
    reached
}

/// Of the log-likelihood, scaled so that Newton's step is in Elo.
fn slope(links: &[Link], elos: &[f64]) -> Vec<f64> {
    let mut slope = vec![0.0; elos.len()];
    for link in links {
        let surplus = link.weight * (link.score - expected_score(link.lead(elos)));
        slope[link.pairing.first] += ELO_PER_LOGIT * surplus;
        slope[link.pairing.second] -= ELO_PER_LOGIT * surplus;
    }
    slope
}

fn curvature(links: &[Link], elos: &[f64]) -> Result<Cholesky, FitError> {
    let terms = links.iter().flat_map(|link| {
        let (Pairing { first, second, .. }, information) = (link.pairing, link.information(elos));
        [
            ((first, first), information),
            ((second, second), information),
            ((first, second), -information),
        ]
    });
    // Shifting every rating changes no prediction. Tying player 0 to its place removes that
    // freedom, and leaves every difference as it was.
    Cholesky::new(elos.len(), terms.chain([((0, 0), 1.0)])).ok_or(FitError::TooLarge(elos.len()))
}
