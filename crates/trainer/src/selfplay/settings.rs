//! The config's keys as the search's settings.

use outflank_mcts::{ClassicSettings, GumbelSettings, TreeSettings};
use outflank_rules::Board;

use crate::config::SelfPlayConfig;

impl SelfPlayConfig {
    /// Whether every move of this root is solved.
    pub(super) fn is_exact(&self, root: Board) -> bool {
        root.empties() <= self.exact_empties
    }

    pub(super) fn tree(&self, root: Board) -> TreeSettings {
        let mut settings = TreeSettings::default();
        settings.puct.exploration = self.exploration as f32;
        settings.solve_empties =
            if self.is_exact(root) { root.empties() } else { self.solve_empties };
        settings
    }

    /// A move is solved by its first simulation, and takes no more.
    fn simulations_at(&self, root: Board) -> u32 {
        if self.is_exact(root) { root.legal_moves().len() as u32 } else { self.simulations }
    }

    pub(super) fn gumbel(&self, root: Board) -> GumbelSettings {
        let mut settings = GumbelSettings::default();
        settings.simulations = self.simulations_at(root);
        settings.candidates = if self.is_exact(root) { root.empties() } else { self.candidates };
        settings.value_scale = self.value_scale as f32;
        settings.prior_weight = self.prior_weight as f32;
        settings.noise = self.noise as f32;
        settings
    }

    pub(super) fn classic(&self, root: Board) -> ClassicSettings {
        let moves = Board::START.empties() - root.empties();
        let mut settings = ClassicSettings::default();
        settings.simulations = self.simulations_at(root);
        settings.dirichlet_alpha = self.dirichlet_alpha as f32;
        settings.dirichlet_share = self.dirichlet_share as f32;
        settings.temperature =
            if moves < self.temperature_moves { self.temperature as f32 } else { 0.0 };
        settings
    }
}
