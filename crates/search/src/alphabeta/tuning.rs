//! The numbers by which the search prunes and reduces.
//!
//! Margins are counted in *units* of the evaluator's
//! [inconsistency](super::calibration::Calibration::inconsistency), and depths in plies. The example
//! `tune` of `outflank-arena` finds them by games.

/// Declares each number with its value, and the step by which the tuner tries it either way.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal;)*) => {
        /// The numbers by which alpha-beta prunes and reduces.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Tuning {
            /// Each number, with its name and its step.
            pub fn numbers(&mut self) -> Vec<(&'static str, &mut f32, f32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tuning! {
    /// How much larger a unit is for every 28 empty squares above 28.
    unit_by_empties = -0.061, 0.15;
    /// How much larger it is for each doubling of the nodes that a search has spent.
    unit_by_nodes = 0.048, 0.025;

    /// The margin by which an estimate above beta cuts a node.
    futility_high = 0.85, 0.35;
    /// What each ply adds to that.
    futility_high_by_depth = 0.37, 0.12;
    /// The same for an estimate below alpha.
    futility_low = 1.91, 0.45;
    /// What each ply adds to that.
    futility_low_by_depth = 0.78, 0.2;

    /// The least depth at which a shallower search may stand in (ProbCut).
    probcut_depth = 3.5, 0.8;
    /// Its share of the depth.
    probcut_share = 0.54, 0.08;
    /// The margin by which it must clear beta.
    probcut_high = 0.96, 0.25;
    /// The margin by which it must fall short of alpha.
    probcut_low = 1.0, 0.25;
    /// What each doubling of the depth adds to both.
    probcut_by_depth = 0.034, 0.1;
    /// It is tried only if the estimate gets this share of the way to the margin.
    probcut_promise = 0.85, 0.35;

    /// The plies by which any move but the first is reduced.
    reduction = -0.069, 0.35;
    /// The plies more for each unit that it is expected to lose.
    reduction_by_loss = 1.03, 0.2;
    /// What each ply of depth adds to that.
    reduction_by_depth = 0.05, 0.02;
    /// The plies more for each move that has been tried.
    reduction_by_order = 0.34, 0.15;
    /// How much it counts as a loss that the node itself is expected to fall short of alpha.
    deficit_weight = 1.08, 0.25;
    /// The share of a reduction that is made on the principal variation.
    principal_share = 0.78, 0.15;
    /// A smaller reduction would not pay for the second search that it may take.
    least_reduction = 0.94, 0.4;
    /// A move is left out if it would be reduced to less than this depth.
    least_depth = -0.63, 0.4;
    /// The least depth at which a move's expected loss is checked against the board after it.
    lookahead_depth = 2.22, 0.8;
    /// How much that board's own value then counts.
    lookahead_weight = 0.8, 0.15;
    /// The plies by which a board's only move is searched more deeply.
    forced_extension = 0.17, 0.4;

    /// How much a leaf's value is drawn to what its parent expected of it.
    leaf_blend = 0.29, 0.12;
    /// The same for the estimate of any other node.
    inner_blend = 0.13, 0.15;
    /// How far a score above beta is drawn back to it.
    fail_high_pull = 0.33, 0.2;

    /// With this many empty squares or fewer, a board is solved and not evaluated.
    solved_empties = 6.91, 0.8;
    /// With 10, it is solved if it is to be searched to 2 to this power.
    solving_depth = 4.06, 0.6;
    /// What each further empty square adds to that power.
    solving_by_empties = 0.42, 0.12;

    /// How far to each side of a move's last score its first window reaches, in discs.
    aspiration = 3.24, 1.0;
    /// Each round adds this share of its depth, or at least one ply.
    deepening = 0.059, 0.04;
    /// Solving a board with 16 empty squares is expected to take 2 to this power of nodes.
    exact_nodes = 15.89, 1.0;
}
