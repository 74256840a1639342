"""For each line of input, prints a run's scalars as TensorBoard reads them.

They are read twice: by a reader that has been running all along, and by a fresh one.
"""

import json
import sys

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


def scalars(reader):
    reader.Reload()
    return {
        tag: [[event.step, event.wall_time, event.value] for event in reader.Scalars(tag)]
        for tag in reader.Tags()["scalars"]
    }


run = sys.argv[1]
running = EventAccumulator(run)
for _ in sys.stdin:
    read = {"running": scalars(running), "fresh": scalars(EventAccumulator(run))}
    print(json.dumps(read), flush=True)
