use burn::tensor::{Device, Int, Tensor, TensorData};
use outflank_infer::{
    OUTPUTS,
    pattern::{Shape, VIEWS, ViewRows},
};
use outflank_rules::Board;

/// Boards as the network takes them.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Each feature's rows, twice for each board: as its mover sees it, and as the other side would.
    rows: Vec<ViewRows>,
    features: usize,
    /// `[boards, 4]`: the columns of the output layer that belong to each board's phase.
    pub(crate) outputs: Tensor<2, Int>,
}

impl Inputs {
    /// Finds the boards' features.
    pub fn new(shape: &Shape, boards: &[Board], device: &Device) -> Self {
        let sides: Vec<Board> = boards.iter().flat_map(|&board| [board, board.swapped()]).collect();
        let columns = |board: &Board| {
            let first = OUTPUTS * shape.phase(board.empties());
            (first..first + OUTPUTS).map(|column| column as i32)
        };
        let outputs = boards.iter().flat_map(columns).collect();
        let outputs = TensorData::new::<i32, _>(outputs, [boards.len(), OUTPUTS]);
        Self {
            rows: shape.features().indexer().rows(&sides),
            features: shape.features().count(),
            outputs: Tensor::from_data(outputs, device),
        }
    }

    /// `[boards · sides · views, features]`: the table's rows that each view adds up.
    pub(crate) fn row_tensor(&self) -> Tensor<2, Int> {
        let rows = self.rows.chunks(self.features).flat_map(|side| {
            (0..VIEWS).flat_map(move |view| side.iter().map(move |rows| rows[view] as i32))
        });
        let shape = [self.rows.len() / self.features * VIEWS, self.features];
        Tensor::from_data(TensorData::new::<i32, _>(rows.collect(), shape), &self.outputs.device())
    }
}
