"""Where progress is shown."""

import shutil
import sys


def screen(progress: bool) -> dict[str, object]:
    """Says whether `sys.stderr` shows progress, and its columns if it can redraw a line."""
    progress = progress and sys.stderr is not None
    can_redraw = progress and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    # A full line would wrap in some terminals.
    columns = max(shutil.get_terminal_size((100, 24)).columns - 1, 1) if can_redraw else None
    return {"progress": progress, "columns": columns}
