"""Run a module of ours with another system's condition imitated, in it and in its workers.

python -m tests.platforms.imitate CONDITION MODULE [ARGUMENT ...]
"""

import ctypes
import errno
import runpy
import signal
import struct
import subprocess
import sys
import types
from pathlib import Path


def shared_folder():
    """As on WSL's /mnt/c, Landlock's grants do nothing for the venv."""
    import landlockpy

    allow = landlockpy.Ruleset.allow_path

    def allow_path(rules, path, rights):
        if not Path(path).is_relative_to(Path(sys.prefix).resolve()):
            allow(rules, path, rights)

    landlockpy.Ruleset.allow_path = allow_path


def first_landlock():
    """As in Ubuntu 22.04, the kernel is asked only for what Landlock's first version had."""
    from landlockpy import _syscall

    _syscall.abi_version = lambda: 1


def _filter_landlock(answer):
    """Install a real seccomp filter for Landlock's three calls. Children inherit it."""
    load_number, if_at_least, if_over, give, allow = 0x20, 0x35, 0x25, 0x06, 0x7FFF0000
    steps = [(load_number, 0, 0, 0), (if_at_least, 0, 2, 444), (if_over, 1, 0, 446)]
    steps += [(give, 0, 0, answer), (give, 0, 0, allow)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    prctl, no_new_privileges, set_seccomp = ctypes.CDLL(None).prctl, 38, 22
    assert prctl(no_new_privileges, 1, 0, 0, 0) == 0 and prctl(set_seccomp, 2, program) == 0


def container_that_refuses():
    _filter_landlock(0x00050000 | errno.EPERM)


def container_that_kills():
    _filter_landlock(0x80000000)


def mac():
    """Cocoa's event loop has a stand-in. Like it, that never lets the main thread run again."""
    import jpype

    from sketches.runners import macos

    def run_loop():
        jpype.JClass("java.util.concurrent.CountDownLatch")(1).await_()

    helper = types.SimpleNamespace(runConsoleEventLoop=run_loop)
    sys.modules["PyObjCTools"] = types.SimpleNamespace(AppHelper=helper)
    macos.IS_MACOS = True


def windows_wait():
    """As on Windows, Ctrl+C does not interrupt a wait for a process."""
    wait = subprocess.Popen.wait

    def uninterrupted(process, timeout=None):
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return wait(process, timeout)
        finally:
            signal.signal(signal.SIGINT, before)

    subprocess.Popen.wait = uninterrupted


def _in_workers_too(condition):
    class Popen(subprocess.Popen):
        def __init__(self, command, **options):
            if command[:3] == [sys.executable, "-P", "-m"] and command[3].startswith("sketches"):
                command = [*command[:3], __spec__.name, condition, *command[3:]]
            super().__init__(command, **options)

    subprocess.Popen = Popen


if __name__ == "__main__":
    _, condition, *sys.argv = sys.argv
    globals()[condition]()
    _in_workers_too(condition)
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
