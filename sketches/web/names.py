"""Which of py5's names a page has, and how py5 lets each be called. Both come from the code."""

import inspect
import re
import sys

from sketches.runtime import internals
from sketches.web.browser import start
from sketches.web.browser.events import Py5KeyEvent, Py5MouseEvent
from sketches.web.browser.lettering import Py5Font
from sketches.web.browser.pictures import Drawing, Py5Graphics
from sketches.web.browser.pixels import Py5Image
from sketches.web.browser.signatures import Form
from sketches.web.browser.sketch import Sketch
from sketches.web.browser.vector import Py5Vector4D
from sketches.web.browser.window import Py5Surface

_NEED_JAVA = {"P3D", "OPENGL", "FX2D", "PDF", "SVG", "DXF", "CMAP"}
_NEED_JAVA |= {"SUBTRACT", "REPLACE", "OVERLAY", "HARD_LIGHT", "SOFT_LIGHT", "DODGE", "BURN"}
# Modules of Python's that need threads, a network or a desktop, or that the page's Python lacks.
_NO_MODULES = """
    asyncio concurrent multiprocessing subprocess threading ftplib http imaplib poplib smtplib
    socket socketserver ssl urllib.request xmlrpc ctypes curses msvcrt tkinter turtle winreg
    winsound aifc antigravity asynchat asyncore audioop cgi cgitb chunk crypt dbm distutils
    ensurepip grp idlelib imghdr imp lib2to3 mailcap msilib nis nntplib nt ossaudiodev pipes pwd
    pydoc_data readline resource shelve smtpd sndhdr spwd sunau syslog telnetlib turtledemo uu
    venv xdrlib
""".split()  # noqa: SIM905
_OF_3D = re.compile(r"[(, ](c?z\d?|u|v): ")
_COLOURS = ("rgb", "c1", "c2")  # py5 also takes a text such as "#FF8800" for these parameters.
_SIMPLE_FORM = re.compile(r"\(((?:\w+: [\w\[\]]+, )*)/?\) -> .*")


def constants() -> dict[str, object]:
    """Return py5's constants, but for those that name what a page lacks."""
    import py5

    found = {name: value for name, value in vars(py5.Sketch).items() if name.isupper()}
    return {name: value for name, value in found.items() if name not in _NEED_JAVA}


def members_of(kind: type) -> list[str]:
    """Return the public names of one of the page's classes."""
    names = {name for name in dir(kind) if not name.startswith("_")}
    return sorted(names | ({"width", "height"} if issubclass(kind, Py5Image) else set()))


def lacking() -> set[str]:
    """Return the names that py5 and its classes have, and that nothing in a page has."""
    import py5

    theirs = {name for kind in start.CLASSES for name in dir(getattr(py5, kind.__name__))}
    ours = {name for kind in start.CLASSES for name in (kind.__name__, *members_of(kind))}
    ours |= {*constants(), "get_current_sketch"}
    return {name for name in theirs | internals.public_names() if name[0] != "_"} - ours


def lacking_in_a_sketch() -> set[str]:
    """Return the names that py5 has and a page's sketch has not, though a vector, say, may."""
    others = {kind.__name__ for kind in start.CLASSES} | {*constants(), "get_current_sketch"}
    return set(internals.public_names()) - set(members_of(Sketch)) - others


def has_module(name: str) -> bool:
    """Return whether a page can import a module of Python's own library."""
    is_lacking = any(f"{name}.".startswith(f"{lacking}.") for lacking in _NO_MODULES)
    is_lacking |= name.startswith("_") and name != "__future__"
    return name.partition(".")[0] in sys.stdlib_module_names and not is_lacking


def lacking_forms() -> dict[str, set[int]]:
    """Return the numbers of arguments with which a drawing name is only for P3D or a texture."""
    found = {}
    for name in members_of(Drawing):
        counts = [
            (bool(_OF_3D.search(f)), f.count(": ")) for f in internals.signatures("Sketch", name)
        ]
        found[name] = {n for is_3d, n in counts if is_3d} - {n for is_3d, n in counts if not is_3d}
    return found


def forms() -> dict[str, list[Form]]:
    """Return the forms of each method that takes only plain arguments, by position."""
    found = {}
    for name in members_of(Sketch):
        written = internals.signatures("Sketch", name)
        matches = [match for form in written if (match := _SIMPLE_FORM.fullmatch(form))]
        is_a_method = inspect.isfunction(inspect.getattr_static(Sketch, name))
        if written and len(matches) == len(written) and is_a_method and "[Seq" not in written[0]:
            found[name] = [
                [
                    [parameter, "colour" if parameter in _COLOURS else kind]
                    for parameter, kind in re.findall(r"(\w+): ([\w\[\]]+)", match[1])
                ]
                for match in matches
            ]
    return found


def table() -> str:
    """Return the table in docs/web.md. `python -m sketches.web.names` prints it."""
    kinds: dict[str, type] = {
        "Drawing, on a sketch or a Py5Graphics": Drawing,
        "The rest of a sketch": Sketch,
    }
    kinds_too = (
        Py5Graphics,
        Py5Image,
        Py5Font,
        Py5Vector4D,
        Py5MouseEvent,
        Py5KeyEvent,
        Py5Surface,
    )
    rows, drawing = ["| Where | Names |", "|---|---|"], set(members_of(Drawing))
    titles = {kind.__name__.removesuffix("4D"): kind for kind in kinds_too}
    for title, kind in (kinds | titles).items():
        inherits = kind is not Drawing and issubclass(kind, Drawing)
        own = [n for n in members_of(kind) if not (n.isupper() or (inherits and n in drawing))]
        rows.append(f"| {title} | {' '.join(f'`{name}`' for name in own)} |")
    return "\n".join(rows)


if __name__ == "__main__":
    print(table())
