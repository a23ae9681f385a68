"""What a call has to say beside its result."""
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Note:
    """As text, it is the line that the program prints."""

    level: Literal["status", "note", "warning", "alert"]
    topic: Literal["input", "run", "prices", "answer"]
    text: str
    scenario: str
    line: str = field(repr=False)

    def __str__(self) -> str:
        return self.line


def notes_of(listed: Iterable[dict[str, Any]]) -> tuple[Note, ...]:
    return tuple(Note(**fields) for fields in listed)
