"""Make a page with an editor."""

import json
import re

from sketches.homework.model import check_suite, limits
from sketches.runners.stage import SCREEN
from sketches.runtime import internals
from sketches.web import assembly, downloads, kit, library, names
from sketches.web.browser import start
from sketches.web.browser.sketch import Sketch
from sketches.web.editor import STARTER
from sketches.web.projects import Project

_FONTS = ("SansSerif", "Monospaced")  # A student may ask for these at any time.


def page_of(project: Project) -> bytes:
    """Return the page."""
    suite, source = project.suite, b"".join(project.files.values()).decode(errors="replace")
    texts = [*_FONTS, *re.findall(r"""["']([\w. ]+)(?=["'])""", source)]
    its_kit = kit.gathered(texts, may_ask_for_fonts=True, has_numpy=project.needs_numpy)
    ace = downloads.files_of(downloads.ACE)
    licences = [f"It also holds Ace.\n\n{ace.pop('LICENSE').decode()}", *library.licences()]
    settings = its_kit.settings | _about_py5()
    settings |= {
        "game": project.name,
        "title": project.title,
        "starts_with": project.main,
        "most_bytes": limits.MOST_BYTES,
        "sizes": {},
        "screen": SCREEN,
        "rooms": [[1, 1]],
        "licences": its_kit.licences,
        "homework": suite and _about_the_homework(suite),
    }
    files = its_kit.fonts | library.media()
    if suite is not None:
        stored = check_suite.stored(suite)
        files |= {f"{STARTER.as_posix()}/{name}": content for name, content in stored.items()}
    parts = its_kit.parts | {
        "files": assembly.packed_files(files),
        "library": assembly.packed(json.dumps(library.source()).encode()),
        "ace": assembly.packed(b"\n".join(ace.values())),
        "work": assembly.packed_files(project.files),
    }
    return assembly.filled(
        "editor.html",
        {
            "title": project.title,
            "game": project.name,
            "notices": "\n\n\n".join([assembly.MADE_BY_US, its_kit.licences, *licences]),
            "settings": json.dumps(settings),
        },
        parts,
        handout=project.handout,
        style=assembly.page_file("editor.css"),
        worker=assembly.scripts("bytes", "canvas", "worker", "pillow", "editor_worker"),
        script=assembly.scripts(
            *("bytes", "input", "sound", "python", "player", "store", "files", "running"),
            *("panes", "tasks", "editor"),
        ),
    )


def _about_the_homework(suite: check_suite.CheckSuite) -> dict[str, object]:
    assignment = suite.assignment
    return {
        "package": assignment.package,
        "has_a_sketch": assignment.sketch is not None,
        "data": sorted(suite.data),
        "steps": [[step.number, step.title] for step in assignment.checked_steps],
    }


def _about_py5() -> dict[str, object]:
    """Return what the desktop's code asks of the real py5, for editor/internals.py to answer."""
    import py5

    members = {
        kind.__name__: [name for name in dir(getattr(py5, kind.__name__)) if name[0] != "_"]
        for kind in start.CLASSES
    }
    return {
        "hooks": internals.hook_arguments(),
        "changing_names": sorted(internals.changing_names()),
        "members": members,
        "signatures": {
            f"{kind.__name__}.{name}": forms
            for kind in start.CLASSES
            for name in names.members_of(kind)
            if (forms := internals.signatures(kind.__name__, name))
        },
        "completions": [*names.members_of(Sketch), *names.constants()],
        "libraries": ["numpy", "PIL", "jpype", "py5", "py5_tools", "requests", "sketches"],
    }
