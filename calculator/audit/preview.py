"""A grid's first and last rows, with the role of each row and column, and tapping to change one."""

from collections.abc import Iterator, Mapping
from typing import Any

from calculator.sheets.shape.grid import START, Grid
from calculator.sheets.shape.results import IN, KEY, OUT, POINTS
from calculator.sheets.shape.roles import (
    ACROSS,
    DOWN,
    HAND,
    LAYOUTS,
    NAME,
    NAMES,
    NO,
    PLAYER,
    RESULTS,
    ROW_ROLES,
    SKIP,
    TOTAL,
    UNSURE,
    YES,
    Roles,
    role_key,
)
from calculator.sheets.shape.tables import Shape
from calculator.sheets.worksheet import Row, Worksheet, cell_at, column_letter

Json = dict[str, Any]

EDGE, MOST_ODD, MOST_PLAYERS, MOST_COLUMNS, LONGEST_CELL = 3, 8, 30, 24, 16
COLUMN_ROLES = {
    ACROSS: (PLAYER, SKIP),
    DOWN: (NAME, HAND, TOTAL, SKIP),
    RESULTS: (NAME, POINTS, IN, OUT, KEY, SKIP),
}


def preview_of(grid: Grid, sheet: Worksheet, is_first: bool) -> Json:
    stretch = grid.stretch
    place = (stretch.place, stretch.number)
    rows = _rows_shown(grid, sheet.rows[:EDGE] if is_first else [])
    columns = _columns_shown(grid, max(len(cells) for _, cells in rows))
    return {
        "sheet": stretch.sheet,
        "columns": [_column(grid, column) for column in columns],
        "rows": list(_rows(grid, rows, columns)),
        "layout": _chip(role_key("layout", *place), grid.layout, LAYOUTS),
        "running": None
        if grid.layout == RESULTS
        else _chip(role_key("running", *place), YES if grid.is_running else NO, (NO, YES)),
        "table": _chip(role_key("table", *place), YES, (YES, NO)),
    }


def _chip(key: str, role: str, roles: tuple[str, ...]) -> Json:
    return {"key": key, "role": role, "roles": roles if role in roles else (role, *roles)}


def _rows_shown(grid: Grid, top: list[Row]) -> list[Row]:
    """With any that is no plain hand, and the one above the header, which may be the real one."""
    stretch, rows = grid.stretch, grid.stretch.rows
    if grid.layout == DOWN:
        rows = rows[:MOST_PLAYERS]
    else:
        odd = [row for row in rows if grid.rows.get(row[0]) != HAND or row[0] in grid.unsure]
        rows = [*rows[:EDGE], *odd[:MOST_ODD], *rows[-EDGE:]]
    above = [row for row in top if row[0] < stretch.number][-1:]
    above = [(stretch.number - 1, stretch.above)] if stretch.above else above
    return sorted({*above, (stretch.number, stretch.header), *rows})


def _columns_shown(grid: Grid, width: int) -> list[int]:
    if grid.layout != DOWN or width <= MOST_COLUMNS:
        return list(range(width))
    return [*range(MOST_COLUMNS - EDGE), *range(width - EDGE, width)]


def _column(grid: Grid, column: int) -> Json:
    key = role_key("column", grid.stretch.place, grid.stretch.number, column)
    is_unsure = grid.layout == DOWN and column in grid.unsure
    role = UNSURE if is_unsure else grid.columns.get(column, SKIP)
    has_words = grid.layout == ACROSS and role in (NAME, UNSURE)
    roles = (NAME, SKIP) if has_words else COLUMN_ROLES[grid.layout]
    return _chip(key, role, roles) | {"letter": column_letter(column)}


def _rows(grid: Grid, shown: list[Row], columns: list[int]) -> Iterator[Json]:
    places = {number: place for place, (number, _) in enumerate(grid.stretch.rows)}
    last = -1
    for number, cells in shown:
        role, roles = _role_of_row(grid, number)
        place = places.get(number, -1)
        is_counted = role not in (SKIP, TOTAL, START)
        yield _chip(role_key("row", grid.stretch.place, number), role, roles) | {
            "number": number,
            "rows_before": max(place - last - 1, 0),
            "cells": [
                (_short(cell_at(cells, x)), is_counted and grid.columns.get(x, SKIP) != SKIP)
                for x in columns
            ],
        }
        last = place


def _role_of_row(grid: Grid, number: int) -> tuple[str, tuple[str, ...]]:
    if number <= grid.stretch.number:
        return NAMES if number > grid.stretch.number - grid.header_rows else SKIP, ROW_ROLES
    if grid.layout == DOWN:
        return grid.rows.get(number, SKIP), (PLAYER, SKIP)
    return UNSURE if number in grid.unsure else grid.rows.get(number) or SKIP, ROW_ROLES


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - 1] + "…"


def taps_in(sent: Mapping[str, Any], reading: Json) -> dict[str, str]:
    """A button sends its role when it is tapped. A menu always does, so only a change counts."""
    offered = {role: [YES] for _said, role in reading.get("left_out", ()) if role}
    for grid in reading.get("grids", ()):
        for chip in (*grid["columns"], *grid["rows"]):
            others = set(chip["roles"]) - {chip["role"], UNSURE, START}
            offered[chip["key"]] = [*others]
        for chip in filter(None, (grid["layout"], grid["running"], grid["table"])):
            offered[chip["key"]] = chip["roles"]
    return {key: sent[key] for key, roles in offered.items() if sent.get(key) in roles}


def with_taps(roles: dict[str, str], taps: dict[str, str]) -> dict[str, str]:
    """The roles of one layout's rows and columns mean nothing in another's."""
    for kind, *place in (key.split(":") for key in taps):
        if kind == "layout":
            stale = (role_key("column", *place, ""), role_key("row", place[0], ""))
            roles = {
                key: role
                for key, role in roles.items()
                if role == NAMES or not key.startswith(stale)
            }
    return roles | taps


def has_the_layouts(shape: Shape, roles: Roles) -> bool:
    return all(
        roles.said("layout", grid.stretch.place, grid.stretch.number) in ("", grid.layout)
        for grid in shape.grids
    )
