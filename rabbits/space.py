"""One of the sixteen hiding places."""


class Space:
    """A space that may hold a rabbit, and that starts hidden."""

    def __init__(self, is_rabbit: bool, index: int) -> None:
        """Make a hidden space. Index 0 is lettered A, 1 is B, and so on."""
        self._is_rabbit = is_rabbit
        self._letter = chr(ord("A") + index)
        self._is_revealed = False

    def get_is_rabbit(self) -> bool:
        """Return whether a rabbit is here."""
        return self._is_rabbit

    def get_is_revealed(self) -> bool:
        """Return whether this space has been opened."""
        return self._is_revealed

    def reveal(self) -> None:
        """Open this space."""
        self._is_revealed = True

    def get_as_string(self) -> str:
        """Return the letter while hidden. Once open, return "X" for a rabbit and " " for none."""
        if not self._is_revealed:
            return self._letter
        return "X" if self._is_rabbit else " "
