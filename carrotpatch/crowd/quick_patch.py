"""A Carrot Patch that makes its animals fast, without their knowing.

Every animal draws through the one shared `processing`. So overriding three of the sketch's own
methods speeds up all of them, whatever their class.
"""

from __future__ import annotations

from typing import Any

from typing_extensions import override

from carrotpatch.carrot_patch import CarrotPatch
from carrotpatch.crowd.grid import NeighbourGrid
from carrotpatch.crowd.object_list import ObjectList
from carrotpatch.crowd.picture_cache import PictureCache
from carrotpatch.gui_listener import GUIListener
from sketches.runtime.internals import notes_each_use


@notes_each_use
class QuickPatch(CarrotPatch):
    """It keeps a neighbour grid, and a picture of each image and each text that is drawn again.

    Any call of py5's might change the colour, the font or the transform. So each sets
    `has_used_py5`, and the next image() or text() then looks at the style anew.
    """

    objects: list[GUIListener] = ObjectList()  # The grid gives each patch a list of its own.
    has_used_py5 = True

    def __init__(self) -> None:
        """Make a patch with an empty grid, and no pictures yet."""
        super().__init__()  # type: ignore[no-untyped-call]
        self.grid = NeighbourGrid(self)  # The animals ask this helper who is near them.
        self._cache = PictureCache(self)
        self._last_fill: object = None  # The arguments of the fill() in force, if they are known.

    @override
    def draw(self) -> None:
        """Draw as CarrotPatch does. Processing has just begun a frame, which resets some style."""
        self.has_used_py5 = True
        super().draw()

    @override
    def fill(self, *args: Any) -> None:
        """Do nothing if the colour is known to be this one already."""
        # Other kinds of argument, such as NumPy's, might not compare as py5 would read them.
        is_plain = len(args) == 1 and type(args[0]) is int
        if self.has_used_py5 or not is_plain or args != self._last_fill:
            super().fill(*args)
            self._forget_style()
            self._last_fill = args if is_plain else None

    @override
    def image(self, *args: Any, **more: Any) -> None:
        """Copy a kept picture if that is certain to look the same. Otherwise ask py5."""
        if self.has_used_py5:
            self._forget_style()
        if not self._cache.draw_image(args):
            super().image(*args, **more)
            self.has_used_py5 = False  # That call changes no style.

    @override
    def text(self, *args: Any, **more: Any) -> None:
        """Copy a kept picture if that is certain to look the same. Otherwise ask py5."""
        if self.has_used_py5:
            self._forget_style()
        if not self._cache.draw_text(args):
            super().text(*args, **more)
            self.has_used_py5 = False

    def _forget_style(self) -> None:
        self._cache.knows_style = False
        self._last_fill, self.has_used_py5 = None, False
