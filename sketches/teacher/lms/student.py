"""One student in a download."""

from dataclasses import dataclass, field

from sketches.homework.intake.listing import Entry


@dataclass(eq=False)
class Student:
    """Who handed something in, and the files."""

    name: str
    id: str = ""  # What the system calls them.
    keys: tuple[str, ...] = ()  # What any gradebook may call them: a number, a login, an address.
    is_late: bool | None = None  # None where the download does not say.
    attempts: dict[str, list[Entry]] = field(default_factory=dict)  # By time, as sortable text.
    remark: str = ""  # Why the download leaves a doubt about this student.
    feedback_name: str = ""  # The path of their feedback in the zip that the system takes back.
    submitted: str = ""  # The time of the latest attempt, as the system wrote it.
    group: str = ""  # The group whose work this is. It is the `name` too if no member is known.
    gradebook_name: str = ""
    gradebook_keys: tuple[str, ...] = ()  # Their number and login there.
    mark_of_difference: str = ""  # Such as the id, where two students have the same name.

    @property
    def shown_name(self) -> str:
        """The name for a page or a message. A download may have only "leeann", or a login."""
        name = self.gradebook_name or self.name
        return f"{name} ({self.mark_of_difference})" if self.mark_of_difference else name

    def newest_first(self) -> list[list[Entry]]:
        """Return the files of each attempt."""
        return [self.attempts[time] for time in sorted(self.attempts, reverse=True)]
