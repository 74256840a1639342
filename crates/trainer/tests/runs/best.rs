//! Which checkpoint is the best.

use outflank_infer::Network;
use outflank_store::Trend;
use outflank_trainer::Event;

use crate::rig::Rig;

#[test]
fn a_short_run_from_a_model_does_not_weaken_it_and_full_rates_do_not_displace_it() {
    let lead = |continues: bool| {
        let settings = "network.size=medium budget.games=256 rating.interval_games=256 \
            rating.work_share=1 learning.table_rate=0.03 learning.continue_schedule";
        let rig = Rig::new();
        rig.start(&format!("{settings}={continues}"), Some(Network::builtin()), |_| false).unwrap();
        let status = rig.status();
        assert_eq!((status.best, status.trend()), (0, Trend::TooFewGames));
        status.checkpoints[1].rating.unwrap()
    };
    let (gentle, full) = (lead(true), lead(false));
    assert!(gentle.covers(0.0) && gentle.low > -50.0 && full.high < 0.0, "{gentle}; {full}");
}

#[test]
fn a_checkpoint_whose_rating_runs_out_of_time_is_unrated_and_displaces_only_random_weights() {
    for (initial, best) in [(None, 1), (Some(Network::builtin()), 0)] {
        // No machine plays such games in the three seconds that are allowed.
        let (rig, slow) = (Rig::new(), "network.size=medium rating.simulations=100000");
        rig.start(slow, initial, |event| matches!(event, Event::Progress { .. })).unwrap();
        rig.train(&format!("{slow} budget.minutes={}", rig.status().seconds / 60.0 + 0.001));
        let status = rig.status();
        assert!(status.finished && status.checkpoints[1].rating.is_none());
        assert_eq!(status.best, best);
        assert!(rig.blamed().is_empty());
    }
}

#[test]
fn the_closing_matches_tell_the_trend_whatever_is_kept() {
    let rig = Rig::new();
    rig.train(
        "budget.games=3000 generation.games=100 rating.interval_games=300 \
        rating.interval_share=0 rating.simulations=8 storage.keep_checkpoints=1",
    );
    let status = rig.status();
    assert_eq!(status.trend(), Trend::StillGaining, "{:?}", status.last_doubling());
    assert!(
        status.leads_over_latest()[status.best as usize].unwrap().elo >= 0.0 && status.best >= 8
    );
}
