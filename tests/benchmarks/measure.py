"""What the benchmarks share."""

import gc
import re
from pathlib import Path


def resident_mb(process="self", field="VmRSS"):
    """Give a process's resident memory, or with VmHWM its peak. Linux only."""
    status = Path(f"/proc/{process}/status").read_text()
    found = re.search(rf"{field}:\s+(\d+)", status)
    return int(found[1]) * 1024 / 1e6 if found else 0  # A process that has just ended has none.


def print_memory(count, unit="frames"):
    """Print the resident memory and the number of Python objects, after collecting garbage."""
    gc.collect()
    print(f"{count:6} {unit}: {resident_mb():.0f} MB, {len(gc.get_objects())} objects", flush=True)
