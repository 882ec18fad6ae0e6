"""What the rules have to say, as an id and parameters. The words belong to whoever shows them."""

from collections.abc import Mapping
from dataclasses import dataclass


class Seat(int):
    """A seat as a message's parameter, so that it can be shown as a player's name."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Message:
    """A parameter is a number, a `Seat`, a `Tile`, a message, quoted input or a tuple of those."""

    id: str
    params: Mapping[str, object]

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        params = ", ".join(f"{name}={value}" for name, value in self.params.items())
        return f"{self.id}({params})" if params else self.id


def say(id: str, /, **params: object) -> Message:
    """Make a message. This translates nothing: it marks `id` for the catalogues."""
    return Message(id, params)


def quote(value: object) -> str:
    """A user's value as a parameter: short, on one line, and safe to encode and print."""
    if isinstance(value, dict):
        return "{…}"
    if isinstance(value, list | tuple):
        return "[…]"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) and abs(value) > 10**24:
        return "…"  # str() refuses the longest integers
    text = str(value)
    shown = "".join(
        char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text[:32]
    )
    return shown + "…" if len(text) > 32 else shown


class Unreadable(ValueError):
    """A single value that is not in the record's format."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
