"""A grid's first and last rows, with the role of each row and column, and tapping to change one."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.text import Truncator

from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.roles import (
    ACROSS,
    DOWN,
    HAND,
    HOUSE,
    IN,
    KEY,
    LAYOUTS,
    NAME,
    NAMES,
    NO,
    NOTE,
    OUT,
    PLAYER,
    POINTS,
    RESULTS,
    ROW_ROLES,
    SKIP,
    START,
    TOTAL,
    YES,
    Roles,
    role_key,
)
from calculator.sheets.shape.tables import SheetShape
from calculator.sheets.worksheet import Row, Worksheet, cell_at, column_letter

Json = dict[str, Any]

EDGE, MOST_ODD, MOST_PLAYERS, MOST_COLUMNS, LONGEST_CELL = 3, 8, 30, 24, 16
GLIMPSE = 5  # rows, which leave room for two answers on a small phone
COLUMN_ROLES = {
    ACROSS: (PLAYER, SKIP),
    DOWN: (NAME, HAND, TOTAL, SKIP),
    RESULTS: (NAME, POINTS, IN, OUT, KEY, SKIP),
}


def preview_of(grid: Grid, sheet: Worksheet, is_first: bool) -> Json:
    stretch, is_a_note = grid.stretch, grid.layout == NOTE
    rows = _rows_shown(grid, sheet.rows[:EDGE] if is_first else [])
    columns = _columns_shown(grid, max(len(cells) for _, cells in rows))
    running = _chip(stretch.key("running"), YES if grid.is_running else NO, (NO, YES))
    return {
        "sheet": stretch.sheet,
        "columns": [] if is_a_note else [_column(grid, column) for column in columns],
        "rows": list(_rows(grid, rows, columns)),
        "layout": None if is_a_note else _chip(stretch.key("layout"), grid.layout, LAYOUTS),
        "running": running if grid.layout in (ACROSS, DOWN) else None,
        "table": _chip(stretch.key("table"), YES, (YES, NO)),
    }


def glimpse_of(preview: Json) -> list[Json]:
    """The header and the rows that are asked about, then as many of the first as fit."""
    rows = sorted(preview["rows"], key=lambda row: row["role"] != NAMES and not row["is_unsure"])
    return sorted(rows[:GLIMPSE], key=lambda row: row["number"])


def _chip(key: str, role: str, roles: tuple[str, ...]) -> Json:
    return {"key": key, "role": role, "roles": roles if role in roles else (role, *roles)}


def _rows_shown(grid: Grid, top: list[Row]) -> list[Row]:
    """With any that is no plain hand, and the one above the header, which may be the real one."""
    stretch, rows = grid.stretch, grid.stretch.rows
    if grid.layout == NOTE:
        return [(number, [" ".join(cells)]) for number, cells in rows[:MOST_PLAYERS]]
    if grid.layout == DOWN:
        rows = rows[:MOST_PLAYERS]
    else:
        odd = [row for row in rows if grid.rows.get(row[0], HAND) != HAND or row[0] in grid.unsure]
        rows = [*rows[: EDGE + 1], *odd[:MOST_ODD], *odd[-1:], *rows[-EDGE:]]
    above = [row for row in top if row[0] < stretch.number][-1:]
    above = [(stretch.number - 1, stretch.above)] if any(stretch.above) else above
    return sorted({*above, (stretch.number, stretch.header), *rows})


def _columns_shown(grid: Grid, width: int) -> list[int]:
    if grid.layout != DOWN or width <= MOST_COLUMNS:
        return list(range(grid.stretch.left, width))
    return [*range(MOST_COLUMNS - EDGE), *range(width - EDGE, width)]


def _column(grid: Grid, column: int) -> Json:
    role = grid.columns.get(column, SKIP)
    others = {NAME: (NAME, SKIP), HOUSE: (HOUSE, PLAYER)} if grid.layout == ACROSS else {}
    chip = _chip(
        grid.stretch.key("column", column), role, others.get(role, COLUMN_ROLES[grid.layout])
    )
    return chip | {"letter": column_letter(column)}


def _rows(grid: Grid, shown: list[Row], columns: list[int]) -> Iterator[Json]:
    places = {number: place for place, (number, _) in enumerate(grid.stretch.rows)}
    last, usual = -1, HAND if grid.layout == NOTE else SKIP
    for number, cells in shown:
        role, roles = _role_of_row(grid, number)
        place = places.get(number, -1)
        is_counted = role not in (SKIP, TOTAL, START)
        yield _chip(role_key("row", grid.stretch.place, number), role, roles) | {
            "number": number,
            "rows_before": max(place - last - 1, 0),
            "is_unsure": number in grid.unsure,
            "cells": [
                (_short(cell_at(cells, x), grid), is_counted and grid.columns.get(x, usual) != SKIP)
                for x in columns
            ],
        }
        last = place


def _role_of_row(grid: Grid, number: int) -> tuple[str, tuple[str, ...]]:
    if grid.layout == NOTE:
        return grid.rows.get(number, SKIP), (HAND, TOTAL, SKIP)
    if number <= grid.stretch.number:
        return NAMES if number > grid.stretch.number - grid.header_rows else SKIP, ROW_ROLES
    if grid.layout == DOWN:
        return grid.rows.get(number, SKIP), (PLAYER, SKIP)
    return grid.rows.get(number, SKIP), ROW_ROLES


def _short(text: str, grid: Grid) -> str:
    return Truncator(text).chars(LONGEST_CELL * (4 if grid.layout == NOTE else 1), "…")


def taps_in(sent: Mapping[str, Any], reading: Json) -> dict[str, str]:
    """A button sends its role when it is tapped. A menu always does, so only a change counts."""
    offered = {role: [YES] for _said, role in reading["left_out"] if role}
    taps: dict[str, str] = {}
    for grid in reading["grids"]:
        for chip in (*grid["columns"], *grid["rows"]):
            if (role := sent.get(chip["key"], "")) in set(chip["roles"]) - {chip["role"], START}:
                taps[chip["key"]] = role
                # A role means what it does in the layout that it was tapped in.
                is_kept = grid["layout"] and NAMES not in (role, chip["role"])
                taps |= {grid["layout"]["key"]: grid["layout"]["role"]} if is_kept else {}
        for chip in filter(None, (grid["layout"], grid["running"], grid["table"])):
            offered[chip["key"]] = chip["roles"]
    return taps | {key: sent[key] for key, roles in offered.items() if sent.get(key) in roles}


def with_taps(roles: dict[str, str], taps: dict[str, str]) -> dict[str, str]:
    """The roles of one layout's rows and columns mean nothing in another's."""
    for key, layout in taps.items():
        kind, *place = key.split(":")
        if kind == "layout" and roles.get(key, layout) != layout:
            stale = (role_key("column", *place, ""), role_key("row", place[0], ""))
            roles = {
                x: role for x, role in roles.items() if role == NAMES or not x.startswith(stale)
            }
    return roles | taps


def has_the_layouts(shape: SheetShape, roles: Roles) -> bool:
    return all(
        roles.tapped.get(grid.stretch.key("layout"), grid.layout) == grid.layout
        for grid in shape.grids
    )
