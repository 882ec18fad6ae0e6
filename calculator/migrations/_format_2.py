"""A table of storage format 1 or 2, in the shape of their JSON export, as the rows of a log.

A migration runs this, so it must never change, and uses none of the app's own code.
"""

import re
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

RULING = (
    *("referee", "reason", "outcome", "offender", "penalty", "sets_paid", "names", "figures"),
    *("record", "verdict", "settlement"),
)
_EVENT_CLAUSES = ("N4", "P6", "P7")


def upgraded(value: Any) -> Any:
    """Format 1 did not say what a line was paid for, and had a field for its one tag of a win.

    It could also import half of a character, which no page can show.
    """
    if isinstance(value, str):
        return re.sub("[\ud800-\udfff]", "\ufffd", value)
    if isinstance(value, list):
        return list(map(upgraded, value))
    if not isinstance(value, dict):
        return value
    value = {name: upgraded(part) for name, part in value.items()}
    if isinstance(line := value.get("line"), dict) and "steps" in line:
        is_event = line["steps"][0]["step"]["clause"] in _EVENT_CLAUSES
        line.setdefault("paid_for", "event" if is_event else "win")
    if isinstance(win := value.get("win"), dict) and win.pop("gold", False):
        win["tags"] = [{"say": ["win.gold", {}]}]
    return value


def _unturned(value: Any) -> Any:
    """A name could hold U+202E or its like, which turns the text around it."""
    if isinstance(value, str):
        return re.sub("[\u202a-\u202e\u2066-\u2069]", "\ufffd", value)
    if isinstance(value, list):
        return list(map(_unturned, value))
    if isinstance(value, dict):
        return {name: _unturned(part) for name, part in value.items()}
    return value


def log_of(table: Json) -> Iterator[Json]:
    """Each row's `kind`, `data`, `at`, `command` and `phone`."""
    head = upgraded({name: part for name, part in table.items() if name != "entries"})
    head |= _unturned({name: head[name] for name in ("players", "trail") if name in head})
    opened_at, trail = head["opened_at"], head.get("trail", [])
    opened = {name: head[name] for name in ("variant", "options", "players")}
    opened |= {"seating": _usual_seating(head), "earlier_rules": head.get("earlier_rules", {})}
    yield _row("Opened", opened_at, **opened, pays_at_once=head.get("pays_at_once", False))
    for note in trail:
        kind, details = _recalled(note)
        yield {**_row("Recalled", note["made_at"]), "data": {"kind": kind, "details": details}}
    followed = {head.get("last_hand"), *(entry.get("follows") for entry in table["entries"])}
    number, seated = 0, {player for note in trail for player in note["seating"]}
    for entry in map(upgraded, table["entries"]):
        counts = entry["revisions"][-1]["kind"] in ("hand", "points")
        number += counts
        seated.update(player for revision in entry["revisions"] for player in revision["seating"])
        yield from _entry(head, entry, entry["id"] in followed, number if counts else None)
    yield _row("CarriedOver", opened_at, **_carried_over(head, seated))
    for tap in head["in_play"]:
        at, phone = tap.get("saved_at", opened_at), tap.get("phone", "")
        yield _row("Tapped", at, tap=_tap(tap), follows=head.get("last_hand", "")) | {
            "phone": phone
        }
    if head.get("called_at"):
        yield _row("Called", head["called_at"], note=head["call"])
    for item in head.get("deliveries", ()):
        yield _row("Unchanged", opened_at) | {"command": item}


def _row(kind: str, at: object, /, **data: object) -> Json:
    return {"kind": kind, "data": data, "at": at, "command": "", "phone": ""}


def _tap(tap: Json) -> Json:
    return {"id": tap["client_id"], "token": tap["token"], "on": tap["on"]}


def _recalled(note: Json) -> tuple[str, Json]:
    """A note named its players, and seldom kept their numbers."""
    details = note["details"]
    named = {"player": details.get("player", -1), "name": details.get("name", "")}
    kinds: dict[str, tuple[str, Json]] = {
        "renamed": ("Renamed", named | {"was": details.get("was")}),
        "joined": ("Joined", named),
        "removed": ("Removed", named),
        "left": ("Left", named),
        "seated": ("Seated", details | {"seats": []}),
        "dealer": ("DealerSet", {"turn": None, "name": named["name"]}),
        "rules": ("RulesSet", details),
        "paying": ("PayingSet", details),
        "code_joined": ("JoinedByCode", {}),
        "code_closed": ("Closed", {"by_code": True}),
    }
    return kinds[note["kind"]]


def _usual_seating(head: Json) -> list[int]:
    """As it was before anybody left."""
    seating: list[int] = head["seating"]
    for note in reversed(head.get("trail", [])):
        if note["kind"] == "seated":
            break
        seating = note["seating"] if note["kind"] == "left" else seating
    return [player for player in seating if player < len(head["players"])]


def _carried_over(head: Json, seated: set[int]) -> Json:
    removed, players = head.get("removed", []), range(len(head["players"]))
    leavers = {
        note["seating"][note["details"]["was"].index(note["details"]["name"])]
        for note in head.get("trail", [])
        if note["kind"] == "left"
    }
    return {
        "players": head["players"],
        "seats": head["seating"],
        "removed": removed,
        "left": sorted(leavers.intersection(players) - {*head["seating"], *removed}),
        "ever_seated": sorted({*seated, *head["seating"]}),
        "side_stakes": head.get("side_stakes", {}),
        "dealer": head["turn"] if head["turn"].get("by_hand") else None,
        "closed": head["closed"],
    }


def _entry(head: Json, entry: Json, is_followed: bool, number: int | None) -> Iterator[Json]:
    first, *later = entry["revisions"]
    revision, played_at = _revision(head, entry, first), entry.get("played_at") or first["saved_at"]
    known = {tap["client_id"]: _tap(tap) for tap in entry.get("taps", ())}
    saved = {
        "entry": entry["id"],
        "revision": revision,
        "played_at": played_at,
        "is_a_hand": is_followed or revision["record"] is not None,
        "follows": entry.get("follows", ""),
        "taps": [known.get(id, {"id": id, "token": ""}) for id in entry.get("events", ())],
    }
    sender = {"command": entry.get("command", ""), "phone": entry.get("phone", "")}
    yield _row("Saved", first["saved_at"], **saved) | sender
    for each in later:
        revision = _revision(head, entry, each)
        yield _row("Revised", each["saved_at"], entry=entry["id"], revision=revision)
    if entry.get("dispute") is not None:
        since = entry.get("disputed_at") or entry["revisions"][-1]["saved_at"]
        said = {"note": entry["dispute"], "claim": entry.get("claim", [])}
        yield _row("Disputed", since, entry=entry["id"], number=number, **said)


def _revision(head: Json, entry: Json, old: Json) -> Json:
    typed, ruling = old.get("direct"), old.get("ruling")
    hand = typed or old
    record = hand["record"] or (ruling and ruling["record"]) or {}
    kept = ("seating", "figures", "derived", "rules_version", "reason")
    return {name: old[name] for name in kept} | {
        "kind": "typed" if typed and old["kind"] == "points" else old["kind"],
        "variant": record.get("variant") or entry.get("variant") or head["variant"],
        "paid_at_once": entry.get("paid_at_once", False),
        "record": hand["record"],
        "settlement": hand["settlement"],
        "won": typed and typed["won"],
        "note": old["request"].get("note") or "",
        "why": old["cause"],
        "ruling": ruling
        and {name: ruling[name] for name in RULING} | {"claim": ruling.get("claim")},
        "dispute": old.get("dispute", ""),
    }
