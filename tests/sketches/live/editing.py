"""Edit the files of a running sketch, as a user would."""

import contextlib
import textwrap

from sketches.headless import play
from sketches.live.live_sketch import LiveSketch
from sketches.live.project import Project
from sketches.live.watch_window import WatchWindow
from sketches.runtime.script import Script
from tests.commands import wait_for


def replace_in(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def until_noticed(live, step):
    """Draw frames until the sketch has had something to say about a save."""
    live.news, problem = "", live.problem
    wait_for(lambda: step() or live.news or live.problem is not problem, "the save", seconds=10)
    step()
    step()


@contextlib.contextmanager
def watched(folder, **sources):
    """Write files, named with no .py, and run main.py under --watch with no display."""
    for name, source in sources.items():
        file = folder / f"{name}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(source), encoding="utf-8")
    project = Project(Script(folder / "main.py"))
    live = LiveSketch(project.load(), project)
    with play(lambda: WatchWindow(live)) as stage:
        stage.step(2)
        yield Editor(folder, stage, live)


class Editor:
    def __init__(self, folder, stage, live):
        self.folder, self.stage, self.live = folder, stage, live

    @property
    def sketch(self):
        return self.live.program.sketch

    @property
    def globals(self):
        return vars(self.live.program.module)

    def edit(self, old, new, file="main.py"):
        """Save a change, wait until it has been noticed, and return the news."""
        replace_in(self.folder / file, old, new)
        return self.wait()

    def wait(self):
        until_noticed(self.live, self.stage.step)
        return self.live.news
