"""Who wrote this program. Put your own details here: the status bar and About show them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Developer:
    """A name, an email address and a university."""

    name: str = "papplet-classroom"
    email: str = "not set"
    university: str = "not set"
