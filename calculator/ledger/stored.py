"""Events and states as JSON."""

from dataclasses import replace
from typing import Any, get_args

from pydantic import TypeAdapter

from calculator.ledger.entries import Entry
from calculator.ledger.events import Event, Recalled
from calculator.ledger.state import State
from calculator.scoring.typed import Json

_EVENTS: dict[str, TypeAdapter[Any]] = {
    kind.__name__: TypeAdapter(kind) for kind in get_args(Event)
}
_STATE, _ENTRY = TypeAdapter(State), TypeAdapter(Entry)


def kind_of(event: Event) -> str:
    return type(event).__name__


def write_event(event: Event) -> Json:
    data: Json = _EVENTS[kind_of(event)].dump_python(event, mode="json")
    return data


def read_event(kind: str, data: object) -> Event:
    """Raises `KeyError` or `ValueError` for what is no event."""
    event: Event = _EVENTS[kind].validate_python(data)
    return event


def as_told(event: Event) -> Event:
    return read_event(event.kind, event.details) if isinstance(event, Recalled) else event


def write_state(state: State) -> Json:
    """Without its entries, which are stored one by one."""
    data: Json = _STATE.dump_python(replace(state, entries=()), mode="json")
    return data


def read_state(data: Json) -> State:
    return _STATE.validate_python(data)


def write_entry(entry: Entry) -> Json:
    data: Json = _ENTRY.dump_python(entry, mode="json")
    return data


def read_entry(data: Json) -> Entry:
    return _ENTRY.validate_python(data)
