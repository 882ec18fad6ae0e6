"""Why a record cannot be settled."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.core.messages import Message

Code = Literal[
    "malformed", "impossible", "too_many_copies", "wrong_count", "not_a_win", "not_allowed"
]
Path = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Fault:
    code: Code
    clause: str | None
    path: Path
    message: Message
    surplus: int = 0  # for `wrong_count`: tiles too many, or below 0 too few

    def __str__(self) -> str:
        return f"{self.code} at {'.'.join(map(str, self.path)) or 'record'}: {self.message}"


class Refusal(Exception):
    """Holds every fault of the earliest kind that was found."""

    def __init__(self, *errors: Fault) -> None:
        super().__init__(*errors)
        self.errors = errors

    def __str__(self) -> str:
        return "; ".join(map(str, self.errors))

    @property
    def code(self) -> Code:
        return self.errors[0].code


def refuse(faults: Iterable[Fault]) -> None:
    """Raise a refusal if there is any fault."""
    if found := tuple(faults):
        raise Refusal(*dict.fromkeys(found))


def malformed(path: Path, message: Message) -> Fault:
    return Fault("malformed", None, path, message)


def impossible(clause: str, path: Path, message: Message) -> Fault:
    return Fault("impossible", clause, path, message)
