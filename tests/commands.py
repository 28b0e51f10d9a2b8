"""Run the project's commands as a user would: in a process of their own."""

import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent


def environment(**changes):
    """Give this process's environment with no display, and changes. None removes a variable."""
    merged = {**os.environ, "DISPLAY": None, "PYTHONUTF8": "1", **changes}
    return {name: str(value) for name, value in merged.items() if value is not None}


def python(*args, env=None, cwd=ROOT, stdin="", executable=sys.executable, timeout=120):
    return subprocess.run(
        [executable, *map(str, args)],
        env=environment(**(env or {})),
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
    )


def assert_refused(result, *words):
    """The command failed with a cause and a fix, and with no traceback."""
    output = result.stdout + result.stderr
    assert result.returncode == 1, output
    assert "Traceback" not in output
    for word in ("Fix:", *words):
        assert word in output


def starts_java(code, stdin=""):
    """Say whether running this code loads JPype, which Java cannot start without."""
    report = "import atexit, sys; atexit.register(lambda: print('\\n', 'jpype' in sys.modules))"
    result = python("-c", f"{report}\n{code}", stdin=stdin)
    assert result.returncode == 0, result.stderr
    return {"True": True, "False": False}[result.stdout.split()[-1]]


def module_code(module, *args):
    """Give code that does what `python -m module args` does."""
    return (
        f"import runpy; sys.argv[1:] = {list(args)}; runpy.run_module({module!r}, None, '__main__')"
    )


def wait_for(condition, what, seconds=40):
    """Poll until the condition gives something true, and give that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.03)
    return value
