//! One example's loss and its gradient, in closed form.
//!
//! [`Targets::loss`](crate::Targets::loss) defines the loss, and a test holds this equal to it. As
//! tensor operations it would take longer than the rest of the network.

use outflank_infer::{OUTPUTS, VALUE_UNIT, policy_probabilities};
use outflank_search::softmax::{exp_of_negative, max};

use crate::{Example, LossWeights, Losses};

/// Returns the losses of the value heads' `outputs` and the legal moves' `logits`, and replaces
/// both by the weighted loss's gradient.
#[inline(always)]
pub(super) fn differentiate(
    example: &Example,
    outputs: &mut [f32; OUTPUTS],
    logits: &mut [f32],
    weights: LossWeights,
) -> Losses {
    let [margin, wdl @ ..] = outputs;
    let error = *margin - example.margin / VALUE_UNIT;
    let lopsided = if weights.focus > 0.0 { *margin * VALUE_UNIT / weights.focus } else { 0.0 };
    *margin = 2.0 * error / (1.0 + lopsided * lopsided);

    let emphasis = example.policy_emphasis;
    let target = policy_probabilities(example.policy);
    Losses {
        margin: error * error,
        policy: emphasis * cross_entropy(logits, target, emphasis * weights.policy),
        wdl: cross_entropy(wdl, example.wdl().into_iter(), weights.wdl),
    }
}

/// Replaces logits by `weight` times the gradient of their cross-entropy, and returns that entropy.
#[inline(always)]
fn cross_entropy(logits: &mut [f32], target: impl Iterator<Item = f32>, weight: f32) -> f32 {
    let largest = logits.iter().copied().fold(f32::MIN, max);
    let (mut exps, mut total, mut mass, mut expected) = ([0.0; 64], 0.0, 0.0, 0.0);
    for (exp, logit) in exps.iter_mut().zip(&*logits) {
        *exp = exp_of_negative(logit - largest);
    }
    for ((logit, share), exp) in logits.iter_mut().zip(target).zip(exps) {
        (total, mass, expected) =
            (total + exp, mass + share, expected + share * (*logit - largest));
        *logit = share;
    }
    // An example without a policy has a mass of 0.
    let scale = mass / max(total, 1.0);
    for (logit, exp) in logits.iter_mut().zip(exps) {
        *logit = weight * (exp * scale - *logit);
    }
    mass * max(total, 1.0).ln() - expected
}
