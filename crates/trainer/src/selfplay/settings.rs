//! The config's keys as the search's settings.

use outflank_mcts::{ClassicSettings, GumbelSettings, TreeSettings};

use crate::config::SelfPlayConfig;

impl SelfPlayConfig {
    pub(super) fn tree(&self) -> TreeSettings {
        let mut settings = TreeSettings::default();
        settings.puct.exploration = self.exploration as f32;
        settings.solve_empties = self.solve_empties;
        settings
    }

    pub(super) fn gumbel(&self) -> GumbelSettings {
        let mut settings = GumbelSettings::default();
        settings.simulations = self.simulations;
        settings.candidates = self.candidates;
        settings.value_scale = self.value_scale as f32;
        settings.prior_weight = self.prior_weight as f32;
        settings.noise = self.noise as f32;
        settings
    }

    /// For a position after this many moves.
    pub(super) fn classic(&self, moves: usize) -> ClassicSettings {
        let mut settings = ClassicSettings::default();
        settings.simulations = self.simulations;
        settings.dirichlet_alpha = self.dirichlet_alpha as f32;
        settings.dirichlet_share = self.dirichlet_share as f32;
        settings.temperature =
            if moves < self.temperature_moves { self.temperature as f32 } else { 0.0 };
        settings
    }
}
