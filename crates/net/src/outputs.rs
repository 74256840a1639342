use burn::tensor::Tensor;
use outflank_infer::VALUE_UNIT;
use outflank_mcts::Evaluation;

use crate::tensors::numbers;

/// What a network says of a batch of boards, for their movers.
#[derive(Clone, Debug)]
pub struct Outputs {
    /// `[boards, 64]`: a logit for each square, legal or not.
    pub policy: Tensor<2>,
    /// `[boards, 3]`: the logits of a win, a draw and a loss.
    pub wdl: Tensor<2>,
    /// `[boards, 1]`: the margin, in units of [`VALUE_UNIT`] discs.
    pub margin: Tensor<2>,
}

impl Outputs {
    /// Waits for the device, and writes the first boards' evaluations.
    pub(crate) fn read(self, evaluations: &mut [Evaluation]) {
        let rows = numbers(Tensor::cat(vec![self.margin, self.policy], 1));
        for (evaluation, &[margin, logits @ ..]) in
            evaluations.iter_mut().zip(rows.as_chunks::<65>().0)
        {
            *evaluation = Evaluation::new(VALUE_UNIT * margin, logits);
        }
    }
}
