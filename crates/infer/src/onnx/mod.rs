//! A network as an ONNX model. `docs/export.md` describes it.
//!
//! The comments give each tensor's shape for one board. Axis 0, which they leave out, is the batch.

mod graph;
mod pattern;
mod proto;
mod resnet;
mod rules;

use prost::Message;

use self::{
    graph::{Graph, IR_VERSION, OPSET, Value},
    rules::Boards,
};
use crate::{Network, SIDES, network::Body};

const DESCRIPTION: &str = "A Reversi network. board [N, 2, 8, 8]: 1 on the mover's discs, then on \
    the opponent's; [0][0] is a1 and [0][7] is h1. For the mover: policy [N, 65], each move's \
    probability, with 64 for a pass; wdl [N, 3], those of a win, a draw and a loss; margin [N], \
    the expected final margin in discs.";

impl Network {
    /// An ONNX model that computes [`Self::predict`] from the discs alone. Equal networks give
    /// equal bytes.
    ///
    /// Its input `board` is `[N, 2, 8, 8]`, and its outputs are `policy` `[N, 65]`, `wdl` `[N, 3]`
    /// and `margin` `[N]`. The policy's last entry is 1 if the mover must pass, and else 0.
    pub fn to_onnx(&self) -> Vec<u8> {
        let graph = Graph::default();
        let [policy, wdl, margin] =
            predict(self, Boards::new(graph.input("board", &[SIDES, 8, 8])));
        graph.output("policy", &[65], policy);
        graph.output("wdl", &[3], wdl);
        graph.output("margin", &[], margin);

        let architecture = serde_json::to_string(&self.architecture()).expect("plain data is JSON");
        let metadata =
            [("architecture", architecture), ("games", self.provenance.games.to_string())];
        let model = proto::Model {
            ir_version: IR_VERSION,
            producer_name: "outflank".to_owned(),
            producer_version: env!("CARGO_PKG_VERSION").to_owned(),
            doc_string: DESCRIPTION.to_owned(),
            graph: graph.finish("outflank"),
            opset_import: vec![proto::OperatorSet { domain: String::new(), version: OPSET }],
            metadata_props: metadata
                .map(|(key, value)| proto::Property { key: key.to_owned(), value })
                .into(),
        };
        model.encode_to_vec()
    }
}

/// The policy, the chances and the margin. A graph has no branches, so it works out every case of
/// [`Network::predict`] and selects one.
fn predict<'g>(network: &Network, boards: Boards<'g>) -> [Value<'g>; 3] {
    let graph = boards.discs.graph;
    let can_move = boards.can_move();
    let (mover, anyone) = (can_move.pick(1, &[0]), can_move.max(1));
    let (moves_now, goes_on, must_pass) = (mover.above(0.0), anyone.above(0.0), anyone - mover);

    // If the mover must pass, the values are those of the other side, reversed.
    let to_move = boards.swapped_unless(moves_now);
    let outputs = match &network.body {
        Body::Pattern(net) => pattern::forward(net, to_move),
        Body::ResNet(net) => resnet::forward(net, to_move),
    };
    let wdl = moves_now.select(outputs.wdl, outputs.wdl.pick(1, &[2, 1, 0])).softmax();
    let margin = moves_now.select(outputs.margin, outputs.margin * -1_f32);

    let legal = boards.moves.pick(1, &[0]).reshape(&[64]);
    let logits = legal.above(0.0).select(outputs.policy, graph.scalar(f32::MIN));
    // A softmax adds up to 1 even where no square is legal.
    let policy = (logits.softmax() * legal).concat(1, must_pass);

    let final_margin = boards.final_margin();
    let outcome = final_margin.sign().equals(graph.vector(&[1_f32, 0.0, -1.0])).cast::<f32>();
    [policy, goes_on.select(wdl, outcome), goes_on.select(margin, final_margin)]
}
