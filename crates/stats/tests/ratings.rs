//! The Elo fit on results whose answer is known.

use outflank_stats::{FitError, PairTally, Pairing, Ratings, expected_score};

const SWEEP: PairTally = PairTally([0, 0, 0, 0, 50]);

fn pairing(first: usize, second: usize, tally: PairTally) -> Pairing {
    Pairing { first, second, tally }
}

#[test]
fn expected_results_give_back_their_ratings() {
    let elos = [0.0, 120.0, -300.0, 450.0];
    let meet = |(first, second): (usize, usize)| {
        let won = (1e6 * expected_score(elos[first] - elos[second])) as u32;
        pairing(first, second, PairTally([1_000_000 - won, 0, 0, 0, won]))
    };
    let ratings = Ratings::fit(4, &[(0, 1), (2, 1), (3, 0), (2, 3)].map(meet)).unwrap();
    for (rated, elo) in ratings.table(1).into_iter().zip(elos) {
        assert!((rated.elo - (elo - elos[1])).abs() < 0.1, "{rated:?}");
    }
    assert_eq!(ratings.difference(1, 1).high, 0.0);
}

#[test]
fn a_long_chain_of_sweeps_is_finite_and_in_order() {
    let chain: Vec<_> = (1..300).map(|player| pairing(player, player - 1, SWEEP)).collect();
    let table = Ratings::fit(300, &chain).unwrap().table(0);
    assert!(table.windows(2).all(|two| two[1].elo > two[0].elo + 900.0));
    assert!(table[1..].iter().all(|rated| rated.low > 0.0 && rated.high.is_finite()));
}

#[test]
fn a_sweep_bounds_a_lead_from_one_side_only() {
    let results = [pairing(1, 0, SWEEP), pairing(2, 1, PairTally([0, 0, 0, 1, 49]))];
    let ratings = Ratings::fit(3, &results).unwrap();
    assert_eq!(ratings.open_table(1).nth(2).unwrap(), ratings.difference(2, 1));
    assert_eq!(ratings.open_table(0).nth(2).unwrap().low, ratings.difference(2, 0).low);
    assert_eq!(ratings.open_table(0).nth(2).unwrap().high, f64::INFINITY);
    assert_eq!(ratings.open_table(1).next().unwrap().low, f64::NEG_INFINITY);
}

#[test]
fn a_circle_of_sweeps_is_a_tie() {
    let circle = [pairing(0, 1, SWEEP), pairing(1, 2, SWEEP), pairing(2, 0, SWEEP)];
    assert!(Ratings::fit(3, &circle).unwrap().table(0).iter().all(|rated| rated.elo.abs() < 1e-6));
}

#[test]
fn level_pairs_leave_some_doubt() {
    let ratings = Ratings::fit(2, &[pairing(0, 1, PairTally([0, 0, 10, 0, 0]))]).unwrap();
    assert!(ratings.difference(0, 1).covers(50.0));
}

#[test]
fn a_player_without_games_is_named() {
    let results = [pairing(0, 1, SWEEP), pairing(1, 2, PairTally::default())];
    assert_eq!(Ratings::fit(3, &results).err(), Some(FitError::Unconnected(2)));
    assert_eq!(Ratings::fit(1, &[]).unwrap().difference(0, 0).elo, 0.0);
}

#[test]
fn two_thousand_checkpoints_give_back_their_ratings() {
    let elo = |number: usize| 300.0 * (1.0 + number as f64).ln();
    let meet = |first: usize, second: usize| {
        let won = (1e6 * expected_score(elo(first) - elo(second))).round() as u32;
        pairing(first, second, PairTally([1_000_000 - won, 0, 0, 0, won]))
    };
    let opponents =
        |first: usize| [first - 1, 1 << first.ilog2() >> 1].map(|other| meet(first, other));
    let ratings = Ratings::fit(2000, &Vec::from_iter((1..2000).flat_map(opponents))).unwrap();
    for number in [1, 100, 1999] {
        let rated = ratings.difference(number, 0);
        assert!((rated.elo - elo(number)).abs() < 0.1 && rated.high < rated.elo + 5.0, "{rated:?}");
    }
}

#[test]
fn a_large_field_is_fitted_if_it_is_sparse_and_else_refused() {
    let (players, tally) = (10_000, PairTally([1, 0, 0, 0, 1]));
    // Many guests meet a few regulars, who come last.
    let regular = |guest: usize| players - 1 - guest % 50;
    let guests =
        (0..players - 50).flat_map(|it| [regular(it), regular(it / 50)].map(|other| (it, other)));
    let sparse = Vec::from_iter(guests.map(|(guest, other)| pairing(guest, other, tally)));
    let lead = Ratings::fit(players, &sparse).unwrap().difference(1, 0);
    assert!(lead.elo.abs() < 1e-6 && lead.high > 100.0);
    assert_eq!(Ratings::fit_until(players, &sparse, || true).err(), Some(FitError::Stopped));

    let meetings = |it: usize| [1, 7, 131, 1999, 4243].map(|step| (it, (it * step + 1) % players));
    let dense = (0..players).flat_map(meetings).map(|(one, other)| pairing(one, other, tally));
    assert_eq!(
        Ratings::fit(players, &Vec::from_iter(dense)).err(),
        Some(FitError::TooLarge(players))
    );
}
