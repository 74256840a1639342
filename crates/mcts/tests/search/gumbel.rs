//! The Gumbel rule at the root.

use super::*;

fn run_gumbel(
    tree: &mut Tree,
    evaluator: impl Evaluator,
    settings: GumbelSettings,
    seed: u64,
) -> Gumbel {
    let (mut gumbel, mut rng) = (Gumbel::default(), rng(seed));
    let mut evaluation = [Evaluation::default()];
    gumbel.begin(settings);
    while let Some(leaf) = gumbel.next_leaf(tree, &mut rng) {
        evaluator.evaluate(&[leaf.board()], &mut evaluation);
        tree.complete(leaf, &evaluation[0]);
    }
    gumbel
}

#[test]
fn the_gumbel_target_is_the_softmax_of_logit_and_sigma_whatever_the_noise() {
    let board = random_board(9, &mut rng(6));
    let moves = board.legal_moves();
    let simulations = moves.len() as u32;
    for (seed, prior_weight) in [(0, 1.0), (1, 1.0), (2, 1.0), (3, 0.5)] {
        let mut settings = GumbelSettings::default();
        settings.simulations = simulations;
        settings.candidates = 64;
        settings.value_scale = 0.002;
        settings.prior_weight = prior_weight;
        settings.noise = 1.0;
        let weight = |square: Square| {
            (prior_weight * square.index() as f32 / 32.0
                + 51.0 * 0.002 * exact_after(board, square))
            .exp()
        };
        let total: f32 = moves.iter().map(weight).sum();
        let expected: f32 =
            moves.iter().map(|square| weight(square) / total * exact_after(board, square)).sum();

        let (mut tree, mut policy) = (tree_at(board), Vec::new());
        let value =
            run_gumbel(&mut tree, Perfect, settings, seed).improved_policy(&tree, &mut policy);
        assert!((value - expected).abs() < 1e-2);
        assert_eq!(policy.len(), moves.len());
        for (square, share) in moves.iter().zip(policy) {
            assert!((share - weight(square) / total).abs() < 1e-4);
        }
    }
}

#[test]
fn gumbel_without_noise_finds_a_best_move() {
    let mut rng = rng(7);
    let mut settings = GumbelSettings::default();
    settings.simulations = 4000;
    settings.candidates = 64;
    settings.value_scale = 1.0;
    settings.prior_weight = 1.0;
    settings.noise = 0.0;
    for _ in 0..20 {
        let board = random_board(6, &mut rng);
        let mut tree = tree_at(board);
        let square = run_gumbel(&mut tree, Perfect, settings, 0).choice(&tree).unwrap();
        assert_eq!(exact_after(board, square), solve_small(board).into());
    }
}

fn gumbel_settings(simulations: u32, candidates: usize, noise: f32) -> GumbelSettings {
    let mut settings = GumbelSettings::default();
    (settings.simulations, settings.candidates, settings.noise) = (simulations, candidates, noise);
    settings
}

#[test]
fn untried_moves_get_the_mixed_value_of_the_paper() {
    let (board, mut settings) = (random_board(40, &mut rng(12)), gumbel_settings(12, 3, 1.0));
    settings.prior_weight = 1.0;
    let (mut tree, mut policy) = (tree_at(board), Vec::new());
    let value = run_gumbel(&mut tree, Arbitrary, settings, 0).improved_policy(&tree, &mut policy);

    let moves = moves_of(&tree);
    let tried = || moves.iter().filter_map(|stats| Some((stats.prior, stats.value?)));
    assert!(tried().count() == 3 && moves.len() > 5);
    let mean = tried().map(|(p, q)| p * q).sum::<f32>() / tried().map(|(p, _)| p).sum::<f32>();
    let mixed = (Arbitrary::of(board).margin + 12.0 * mean) / 13.0;
    // Halving gives the last two of the three candidates five visits each.
    let sigma = |stats: &MoveStats| 55.0 * settings.value_scale * stats.value.unwrap_or(mixed);
    let logits = moves.iter().map(|stats| stats.prior.ln() + sigma(stats));
    assert_near(&policy, &softmax_of(logits), 1e-4);

    let shares = || moves.iter().zip(&policy).filter_map(|(stats, p)| Some((p, stats.value?)));
    let sum: f32 = shares().map(|(share, value)| share * value).sum();
    assert_near(&[value], &[sum / shares().map(|(share, _)| share).sum::<f32>()], 1e-4);
}

#[test]
fn untried_moves_keep_their_priors_while_the_tried_forget_theirs() {
    let board = random_board(40, &mut rng(12));
    let target = |prior_weight| {
        let mut settings = gumbel_settings(12, 3, 0.0);
        settings.prior_weight = prior_weight;
        let (mut tree, mut policy) = (tree_at(board), Vec::new());
        run_gumbel(&mut tree, Arbitrary, settings, 0).improved_policy(&tree, &mut policy);
        (moves_of(&tree), policy)
    };
    let ((moves, papers), (_, ours)) = (target(1.0), target(0.4));
    let (tried, untried): (Vec<usize>, Vec<usize>) =
        (0..moves.len()).partition(|&at| moves[at].value.is_some());
    let priors = Vec::from_iter(moves.iter().map(|stats| stats.prior));
    let within =
        |policy: &[f32], group: &[usize]| softmax_of(group.iter().map(|&at| policy[at].ln()));
    assert!(untried.len() > 2);
    assert_near(&within(&ours, &untried), &within(&priors, &untried), 1e-4);
    let forgotten =
        Vec::from_iter(papers.iter().zip(&priors).map(|(p, prior)| p / prior.powf(0.6)));
    assert_near(&within(&ours, &tried), &within(&forgotten, &tried), 1e-4);
}

#[test]
fn without_simulations_the_targets_are_the_evaluators() {
    let (board, mut settings) = (random_board(40, &mut rng(13)), gumbel_settings(0, 8, 1.0));
    settings.prior_weight = 1.0;
    let (mut tree, mut policy) = (tree_at(board), Vec::new());
    let value = run_gumbel(&mut tree, Arbitrary, settings, 0).improved_policy(&tree, &mut policy);
    assert_eq!(value, Arbitrary::of(board).margin);
    assert_near(&policy, &Vec::from_iter(moves_of(&tree).iter().map(|stats| stats.prior)), 1e-4);
}

#[test]
fn the_noise_samples_the_priors_at_its_own_temperature() {
    for noise in [1.0, 2.0] {
        let (mut tree, mut shares) = (tree_at(Board::START), [0.0; 4]);
        for seed in 0..4000 {
            let mut gumbel = run_gumbel(&mut tree, Arbitrary, gumbel_settings(0, 1, noise), seed);
            let square = gumbel.choice(&tree).unwrap();
            let at = Board::START.legal_moves().iter().position(|legal| legal == square);
            shares[at.unwrap()] += 1.0 / 4000.0;
        }
        let logits = moves_of(&tree).into_iter().map(|stats| stats.prior.ln() / noise);
        assert_near(&shares, &softmax_of(logits), 0.025);
    }
}

#[test]
fn the_likeliest_moves_are_searched_and_the_best_by_logit_and_sigma_go_on() {
    let (mut rng, settings) = (rng(14), gumbel_settings(8, 4, 0.0));
    let rank = |moves: &mut [MoveStats], score: &dyn Fn(&MoveStats) -> f32| {
        moves.sort_by(|a, b| score(b).total_cmp(&score(a)));
    };
    for _ in 0..30 {
        let board = random_board(40, &mut rng);
        let mut tree = tree_at(board);
        let mut gumbel = run_gumbel(&mut tree, Arbitrary, settings, 0);
        assert_eq!(gumbel.simulations(), 8);

        let mut moves = moves_of(&tree);
        rank(&mut moves, &|stats| stats.prior);
        let first_value = |square| -Arbitrary::of(board.play_unchecked(square)).margin;
        rank(&mut moves[..4], &|stats| stats.prior.ln() + 0.51 * first_value(stats.square));
        assert_eq!(Vec::from_iter(moves[..4].iter().map(|stats| stats.visits)), [3, 3, 1, 1]);
        rank(&mut moves[..2], &|stats| stats.prior.ln() + 0.53 * stats.value.unwrap());
        assert_eq!(gumbel.choice(&tree), Some(moves[0].square));
    }
}

#[test]
fn a_solved_move_counts_as_one_simulation_and_takes_no_more() {
    let mut tree = solving_tree(&mut rng(3));
    let gumbel = run_gumbel(&mut tree, Uniform, gumbel_settings(100, 64, 1.0), 0);
    assert_eq!(gumbel.simulations() as usize, tree.moves().count());
}
