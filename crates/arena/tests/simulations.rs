//! The statistics keep their promises on simulated matches whose truth is known.
//!
//! Run with `--nocapture` to see the rates.

use outflank_arena::{round_robin, schedule};
use outflank_stats::{
    Comparison, Confidence, Decision, Evidence, PairTally, Pairing, Ratings, Sprt, expected_score,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const TRIALS: u32 = 2000;
/// 95%, less two standard errors of a rate measured over [`TRIALS`].
const AT_LEAST: f64 = 0.94;

/// How the two games of a pair are related.
#[derive(Clone, Copy, Debug)]
enum Pairs {
    /// Not at all. Between equals, 4% of games are drawn.
    Independent,
    /// Both go to the same player: the most that a pair can vary.
    Whole,
    /// Many openings decide the game, so that each player wins one.
    Lopsided,
}

struct World(Xoshiro256PlusPlus);

impl World {
    fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1))
    }

    fn game(&mut self, score: f64) -> usize {
        let (luck, half_draws) = (self.0.random::<f64>(), 0.08 * score * (1.0 - score));
        usize::from(luck < score - half_draws) + usize::from(luck < score + half_draws)
    }

    /// The half points of one pair, for a player that leads by `elo`.
    fn pair(&mut self, kind: Pairs, elo: f64) -> usize {
        let score = expected_score(elo);
        let level = score.min(1.0 - score);
        let score = match kind {
            Pairs::Whole => return 4 * usize::from(self.0.random_bool(score)),
            Pairs::Lopsided if self.0.random_bool(level) => return 2,
            Pairs::Lopsided => (score - level / 2.0) / (1.0 - level),
            Pairs::Independent => score,
        };
        self.game(score) + self.game(score)
    }

    fn tally(&mut self, kind: Pairs, elo: f64, pairs: u32) -> PairTally {
        let mut tally = PairTally::default();
        (0..pairs).for_each(|_| tally.0[self.pair(kind, elo)] += 1);
        tally
    }

    fn ratings(&mut self, kind: Pairs, elos: &[f64], meetings: &[(usize, usize)]) -> Ratings {
        let meet = |&(first, second): &(usize, usize)| Pairing {
            first,
            second,
            tally: self.tally(kind, elos[first] - elos[second], 25),
        };
        Ratings::fit(elos.len(), &meetings.iter().map(meet).collect::<Vec<_>>()).unwrap()
    }

    /// Near enough to normal, with a standard deviation of 1.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.0.random::<f64>()).sum::<f64>() - 6.0
    }
}

const KINDS: [Pairs; 3] = [Pairs::Independent, Pairs::Whole, Pairs::Lopsided];

fn rate(mut trial: impl FnMut() -> bool) -> f64 {
    (0..TRIALS).filter(|_| trial()).count() as f64 / f64::from(TRIALS)
}

#[test]
fn a_match_interval_covers_the_truth() {
    let mut world = World::new();
    for pairs in [1, 5, 20, 100, 500] {
        let mut rates = Vec::new();
        for kind in KINDS {
            for elo in [0.0, 100.0, 400.0, 800.0] {
                rates
                    .push(rate(|| Evidence::from(world.tally(kind, elo, pairs)).elo().covers(elo)));
            }
        }
        rates.sort_by(f64::total_cmp);
        let (lowest, mean) = (rates[0], rates.iter().sum::<f64>() / rates.len() as f64);
        println!("match of {pairs} pairs: covered {mean:.3} on average, {lowest:.3} at worst");
        assert!(lowest >= AT_LEAST);
        assert!(pairs < 500 || mean < 0.965, "a long match's interval is wider than it need be");
    }
}

#[test]
fn the_sprt_keeps_its_error_rates() {
    let mut world = World::new();
    for (kind, low, high) in [
        (Pairs::Independent, 0.0, 50.0),
        (Pairs::Lopsided, -20.0, 20.0),
        (Pairs::Whole, 0.0, 200.0),
        (Pairs::Independent, 400.0, 600.0),
    ] {
        let sprt = Sprt::new(low, high).unwrap();
        let mut pairs = 0;
        let mut decide = |truth| {
            let mut tally = PairTally::default();
            loop {
                tally.0[world.pair(kind, truth)] += 1;
                pairs += 1;
                if let Some(decision) = sprt.decide(tally.into()) {
                    return decision;
                }
            }
        };
        let false_high = rate(|| decide(low) == Decision::High);
        let false_low = rate(|| decide(high) == Decision::Low);
        let pairs = pairs / (2 * TRIALS);
        println!(
            "SPRT {low},{high} {kind:?}: wrong {false_high:.3}, {false_low:.3}; {pairs} pairs"
        );
        assert!(false_high.max(false_low) <= 1.0 - AT_LEAST);
    }
}

#[test]
fn a_rating_interval_covers_the_truth() {
    let mut world = World::new();
    // A learning curve: steep at first, then flat.
    let elos: Vec<f64> = (0..12).map(|step| 1200.0 * (1.0 - 0.7_f64.powi(step))).collect();
    let meetings = schedule(elos.len());
    for kind in KINDS {
        let [far, near] = [0, 10].map(|anchor| {
            let truth = elos[11] - elos[anchor];
            rate(|| world.ratings(kind, &elos, &meetings).difference(11, anchor).covers(truth))
        });
        println!("rating {kind:?}: covered {far:.3} from the first, {near:.3} from a neighbour");
        assert!(far.min(near) >= AT_LEAST);
    }
}

#[test]
fn a_comparison_allows_for_the_spread_between_seeds() {
    let mut world = World::new();
    for (runs, spread) in [(2, 50.0), (3, 0.0), (3, 50.0), (5, 50.0)] {
        let [first, second]: [Vec<usize>; 2] = [0, runs].map(|from| (from..from + runs).collect());
        let meetings = round_robin(2 * runs);
        let mut games_alone = 0;
        let covered = rate(|| {
            let lead = |run| if run < runs { 30.0 } else { 0.0 };
            let elos: Vec<f64> =
                (0..2 * runs).map(|run| lead(run) + spread * world.normal()).collect();
            let ratings = world.ratings(Pairs::Independent, &elos, &meetings);
            let comparison = Comparison::new(&ratings, [&first, &second], Confidence::default());
            games_alone += u32::from(comparison.these_players.covers(30.0));
            comparison.over_seeds.unwrap().covers(30.0)
        });
        let games_alone = f64::from(games_alone) / f64::from(TRIALS);
        println!(
            "{runs} runs a side, spread {spread}: covered {covered:.3}, {games_alone:.3} by games alone"
        );
        assert!(covered >= AT_LEAST);
    }
}

#[test]
fn the_intervals_of_several_variants_hold_together() {
    const VARIANTS: usize = 4;
    let mut world = World::new();
    let groups = Vec::from_iter((0..=VARIANTS).map(|group| [0, 1, 2].map(|run| 3 * group + run)));
    let (meetings, mut uncorrected) = (round_robin(3 * groups.len()), 0);
    let covered = rate(|| {
        let elos = Vec::from_iter((0..3 * groups.len()).map(|_| 50.0 * world.normal()));
        let ratings = world.ratings(Pairs::Independent, &elos, &meetings);
        let all_hold = |confidence| {
            groups[1..].iter().all(|variant| {
                let lead = Comparison::new(&ratings, [variant, &groups[0]], confidence);
                lead.over_seeds.unwrap().covers(0.0)
            })
        };
        uncorrected += u32::from(all_hold(Confidence::default()));
        all_hold(Confidence::for_each_of(VARIANTS))
    });
    let uncorrected = f64::from(uncorrected) / f64::from(TRIALS);
    println!("{VARIANTS} variants: all covered {covered:.3}, {uncorrected:.3} at 95% each");
    assert!(covered >= AT_LEAST && uncorrected < AT_LEAST);
}
