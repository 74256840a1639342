use burn::tensor::{Device, Int, Tensor, TensorData};
use outflank_infer::{
    OUTPUTS,
    pattern::{
        features::{FEATURES, FIRST_ROW, Indexer, Indices, VIEWS},
        phase,
    },
};
use outflank_rules::Board;

/// Boards as the network takes them.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Two for each board: as its mover sees it, and as the other side would.
    pub(crate) indices: Vec<Indices>,
    /// `[boards, 4]`: the columns of the output layer that belong to each board's phase.
    pub(crate) outputs: Tensor<2, Int>,
}

impl Inputs {
    /// Finds the boards' features.
    pub fn new(boards: &[Board], device: &Device) -> Self {
        let sides: Vec<Board> = boards.iter().flat_map(|&board| [board, board.swapped()]).collect();
        let indices = Indexer::get().indices(&sides);
        let columns =
            |board| (0..OUTPUTS).map(move |output| (OUTPUTS * phase(board) + output) as i32);
        let outputs = boards.iter().copied().flat_map(columns).collect();
        let outputs = TensorData::new::<i32, _>(outputs, [boards.len(), OUTPUTS]);
        Self { indices, outputs: Tensor::from_data(outputs, device) }
    }

    /// `[boards · sides · views, features]`: the table's rows that each view adds up.
    pub(crate) fn rows(&self) -> Tensor<2, Int> {
        let row = |indices: &Indices, view: usize, feature: usize| {
            FIRST_ROW[feature] as i32 + i32::from(indices[feature][view])
        };
        let rows = self.indices.iter().flat_map(|indices| {
            (0..VIEWS * FEATURES).map(move |at| row(indices, at / FEATURES, at % FEATURES))
        });
        let shape = [self.indices.len() * VIEWS, FEATURES];
        Tensor::from_data(TensorData::new::<i32, _>(rows.collect(), shape), &self.outputs.device())
    }
}
