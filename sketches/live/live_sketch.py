"""A sketch that takes in saved changes, and that an exception only pauses."""

from __future__ import annotations

import contextlib
import gc
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import jpype

from sketches.errors import SketchError
from sketches.explain.exceptions import explanation
from sketches.explain.lint.sketch_slips import likely_slips
from sketches.live.after_setup import AfterSetup
from sketches.live.diagnostics import Diagnostic, Effect, PauseOnError
from sketches.live.edits import NeedsRestartError
from sketches.live.hosted_sketch import HostedSketch
from sketches.live.loop_breaker import LoopBreaker
from sketches.live.own_window import OwnWindow, needs_own_window
from sketches.live.project import Project
from sketches.runtime import internals
from sketches.runtime.hooks import ONLY_IF_DEFINED, Observer
from sketches.runtime.pixels import Pixels
from sketches.runtime.program import Program

if TYPE_CHECKING:
    import py5

_STEPS_BEFORE_CHORES = 2  # Slow work waits until a change has been shown.
_SECONDS_TO_BE_STUCK, _SECONDS_ON_TRIAL = 1, 3


class LiveSketch:
    """Its host calls `open` once, then `take_in_saves` and `step` often, and at last `close`."""

    def __init__(
        self,
        program: Program[Any],
        project: Project | None,
        observers: Sequence[Observer] = (),
        outer: Sequence[Observer] = (),
    ) -> None:
        """The `outer` observers see each hook even while an exception holds the sketch."""
        self.program = program
        self.project = project  # It is None if the sketch is not in a file.
        self.hosted: HostedSketch | OwnWindow | None = None
        self.has_own_window = False
        self.has_quit = False
        self.problem: Diagnostic | None = None
        self.news = ""  # What happened last, such as "Reloaded Wolf.action."
        self.patches = 0  # How many saves it has taken in with no restart.
        self._steps_until_chores = 0
        self._has_restarted = False
        self._has_a_debugger = sys.gettrace() is not None  # It may stop in a hook for long.
        self._pause_on_error = PauseOnError(lambda error: self._report(error, Effect.PAUSED))
        self._is_on_trial = False  # Whether code has been saved, and may hold an endless loop.
        self._loop_breaker = LoopBreaker(_SECONDS_TO_BE_STUCK, self._why_to_stop)
        self._after_setup = AfterSetup(project.watch_image if project else lambda file: None)
        watchers = [self._loop_breaker, project.start_up, self._after_setup] if project else []
        self.observers = [*outer, self._pause_on_error, *watchers, *observers]

    @property
    def is_broken(self) -> bool:
        """Whether an exception has paused or ended the sketch."""
        return self.hosted is None or self._pause_on_error.is_holding

    def open(self, host: py5.Sketch) -> None:
        """Start the sketch in a host's window."""
        self._host = host
        with self._ended_by_errors():
            self._start()

    def step(self) -> None:
        """Let the sketch draw a frame."""
        with self._ended_by_errors():
            if self.hosted is not None:
                self.hosted.step()
                if not self.hosted.is_running:
                    self._close_hosted()
                    self.has_quit = True
        self._steps_until_chores -= 1
        if self._steps_until_chores == 0:
            self._warn_of_slips()
            self._free_earlier_run()

    def picture(self) -> Pixels | None:
        """Return what the sketch has drawn, if that can be read now."""
        return self.hosted.picture() if self.hosted else None

    def take_in_saves(self) -> None:
        """If a file has been saved, patch the running sketch, or else start it again."""
        if self.project is None or not self.project.has_news() or not self._is_readable():
            return
        with self._ended_by_errors():
            try:
                self._patch(self.project)
            except NeedsRestartError as reason:
                self._is_on_trial = True
                self.restart(f"Restarted, as {reason}.")

    def restart(self, news: str = "Restarted.") -> None:
        """Run the files anew, in the same window."""
        if self.project is None:
            self.news = "Only a sketch that was started from a file can restart."
        elif self._is_readable():
            with self._ended_by_errors():
                self._close_hosted()
            self.announce(news)
            self._has_restarted, self._loop_breaker.has_broken = True, False
            with self._ended_by_errors():
                with self._loop_breaker.guarding():
                    self.program = self.project.load()
                self._start()

    def carry_on(self) -> None:
        """Let the sketch try again after an exception."""
        self._is_on_trial = False  # The code may only be slow.
        if self.hosted is None:
            self.restart()
        else:
            self._pause_on_error.is_holding, self.problem = False, None
            self.program.sketch.redraw()  # In case it has called no_loop().

    def announce(self, news: str) -> None:
        """Tell the user what has just happened."""
        self.news = news
        print(news, file=sys.stderr)

    def close(self) -> None:
        """End the sketch."""
        try:
            self._close_hosted()
        finally:
            if self.project is not None:
                self.project.close()

    def _start(self) -> None:
        self.problem, self._steps_until_chores = None, _STEPS_BEFORE_CHORES
        self.has_own_window = needs_own_window(self.program)
        if self.has_own_window:
            self.hosted = OwnWindow.started(self.program, self.observers)
        else:
            self.hosted = HostedSketch.started(self.program, self.observers, self._host)

    def _patch(self, project: Project) -> None:
        if self.hosted is None:
            raise NeedsRestartError("a file was saved")
        if self._loop_breaker.has_broken:
            raise NeedsRestartError("it was stopped halfway through a hook")
        program = self.program
        with self._pause_on_error.lock:
            names = project.patch()
        if names and not program.hook("draw"):
            raise NeedsRestartError("it has no draw to show the change")
        for name in names:
            own_name = name.rpartition(".")[2]
            if own_name in ONLY_IF_DEFINED:  # Java is told of these only at the start.
                raise NeedsRestartError(f"{name} changed")
            if program.functions is not None and name in internals.hook_arguments():
                program.functions[name] = vars(program.module)[name]
        self.patches += 1
        more = f" and {len(names) - 2} more" if len(names) > 2 else ""
        self.announce(f"Reloaded {', '.join(names[:2])}{more}." if names else "No code changed.")
        if names:
            self._after_setup.go_back()
        is_on_trial = self._is_on_trial or bool(names)
        self.carry_on()
        self._is_on_trial = is_on_trial
        self._steps_until_chores = _STEPS_BEFORE_CHORES

    def _why_to_stop(self, seconds: float) -> str:
        """Return why a hook that has run for so long is to be stopped, or ""."""
        if self.project is not None and self.project.has_unread_save():
            return "This line was still running when you saved. Is it in an endless loop?"
        if self._is_on_trial and seconds > _SECONDS_ON_TRIAL and not self._has_a_debugger:
            return (
                f"This line still ran after {_SECONDS_ON_TRIAL} seconds. Is it in an endless loop?"
            )
        return ""

    def _is_readable(self) -> bool:
        """Return whether Python can read the saved files. If it cannot, report why."""
        assert self.project is not None
        try:
            self.project.check_syntax()
        except (SyntaxError, SketchError) as error:
            if self.hosted is None:
                self._report(error, Effect.ENDED)
            else:
                self._report(error, Effect.PAUSED if self.is_broken else Effect.OLD_CODE_RUNS)
            self.project.show_running_source()
            return False
        return True

    @contextlib.contextmanager
    def _ended_by_errors(self) -> Iterator[None]:
        """Report an exception from which the sketch cannot go on, and keep the window."""
        try:
            yield
        except Exception as error:
            self._report(error, Effect.ENDED)
            with contextlib.suppress(Exception):  # A second error would only echo the first.
                self._close_hosted()

    def _close_hosted(self) -> None:
        hosted, self.hosted = self.hosted, None
        if hosted is not None:
            hosted.close()

    def _report(self, error: Exception, effect: Effect) -> None:
        self.problem = Diagnostic(effect, explanation(error, self.program), error)
        self.news = ""
        sys.stdout.flush()
        print(self.problem.explanation, effect.value, sep="\n", file=sys.stderr)
        if self.project is not None:
            self.project.watch_files_in(error)

    def _warn_of_slips(self) -> None:
        if warnings := "\n".join(slip.as_warning() for slip in likely_slips(self.program)):
            self.problem = self.problem or Diagnostic(Effect.NONE, warnings)
            print(warnings, file=sys.stderr)

    def _free_earlier_run(self) -> None:
        """Collect garbage in both languages. Neither knows how much the other's objects hold."""
        if self._has_restarted:
            self._has_restarted = False
            gc.collect()
            jpype.JClass("java.lang.System").gc()
