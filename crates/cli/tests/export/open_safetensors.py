"""Print a .safetensors export's metadata, and its tensors' types, shapes and first numbers."""

import json
import sys

from safetensors import safe_open

with safe_open(sys.argv[1], framework="numpy") as file:
    metadata = json.loads(file.metadata()["outflank"])
    names = file.keys()
    tensors = {name: file.get_tensor(name) for name in names}

summaries = {name: [str(t.dtype), t.shape, float(t.flat[0])] for name, t in tensors.items()}
json.dump({"metadata": metadata, "tensors": summaries}, sys.stdout)
