"""Check an ONNX model, run it on boards, and print what it says of each as JSON.

Arguments: the model, a JSON file of each board's two bitboards, and the size of a batch.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime  # type: ignore[import-untyped]

model, boards_file, batch = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
onnx.checker.check_model(model, full_check=True)
types = {onnx.TensorProto.DataType.Name(t.data_type) for t in onnx.load(model).graph.initializer}
assert types <= {"FLOAT", "INT32", "INT64"}, f"not every runtime has {types}"

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(model, options)
signature = [(v.name, v.type, v.shape) for v in session.get_inputs() + session.get_outputs()]
assert signature == [
    ("board", "tensor(float)", ["N", 2, 8, 8]),
    ("policy", "tensor(float)", ["N", 65]),
    ("wdl", "tensor(float)", ["N", 3]),
    ("margin", "tensor(float)", ["N"]),
], signature

bitboards = np.array(json.loads(boards_file.read_text()), "<u8")
bits = np.unpackbits(bitboards.view(np.uint8), bitorder="little")
boards = bits.reshape(-1, 2, 8, 8).astype(np.float32)
answers = [
    {"policy": policy.tolist(), "wdl": wdl.tolist(), "margin": margin.tolist()}
    for start in range(0, len(boards), batch)
    for policy, wdl, margin in zip(
        *session.run(None, {"board": boards[start : start + batch]}), strict=True
    )
]
json.dump(answers, sys.stdout, allow_nan=False)
