"""The person who is looking for the rabbits."""


class Player:
    """A name and an age."""

    def __init__(self, name: str, age: int) -> None:
        """Remember the name and the age."""
        self._name = name
        self._age = age

    def get_name(self) -> str:
        """Return the name."""
        return self._name

    def get_age(self) -> int:
        """Return the age, in years."""
        return self._age
