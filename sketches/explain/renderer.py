"""Catch a renderer that does not exist, before Java fails on it with no word of the line."""

import ast
from typing import Any

from sketches.explain import user_files
from sketches.runtime.applet import Applet
from sketches.runtime.hooks import HookCall, Observer, Proceed
from sketches.runtime.program import Program
from sketches.source import syntax
from sketches.source.slip import Slip

_RENDERERS = ("JAVA2D", "P2D", "P3D", "FX2D", "PDF", "SVG", "HIDDEN")


class RendererCheck(Observer):
    """Looks at what `settings` asked for."""

    hooks = ("settings",)

    def attach(self, program: Program[Any]) -> None:
        self._program = program

    def around(self, call: HookCall, proceed: Proceed) -> None:
        proceed(call)
        sketch = self._program.sketch
        applet = Applet(sketch)
        asked = applet.renderer
        if "." not in asked:  # A renderer is the full name of a Java class.
            applet.change_renderer(sketch.JAVA2D)
            raise self._slip(asked).as_error()

    def _slip(self, asked: str) -> Slip:
        files = user_files.files_of(self._program)
        places = (
            (file, node.lineno)
            for file, node in syntax.nodes_in(files)
            if isinstance(node, ast.Constant) and node.value == asked
        )
        file, line = next(places, (files[0] if files else "settings()", 1))
        name = asked.upper() if asked.upper() in _RENDERERS else "P2D"
        fix = f"use py5's constant, with no quotes: {user_files.prefix(self._program)}{name}."
        return Slip(file, line, f"The text {asked!r} is not a renderer.", fix)
