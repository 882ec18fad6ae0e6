"""The readings of a grid with its players across the top."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from calculator.sheets.cells import plain
from calculator.sheets.columns import ADDED, LABELS, column_id, says_total
from calculator.sheets.shape.grid import Grid, GridLine, label_places, labels_in
from calculator.sheets.shape.marks import WORDS, marks_of
from calculator.sheets.shape.names import (
    NameFinder,
    name_at,
    names_above,
    names_in_headings,
    names_in_row,
)
from calculator.sheets.shape.players import SAMPLE, Cast, Columns
from calculator.sheets.shape.roles import (
    ACROSS,
    HAND,
    HOUSE,
    NAME,
    PLAYER,
    START,
    TOTAL,
    YES,
    Roles,
)
from calculator.sheets.shape.running_totals import leads
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.totals import GridRow, RowRoles, find_totals
from calculator.sheets.shape.values import BLANK, FIGURE, Numbers, Values, added, spread
from calculator.sheets.worksheet import Cells, Row, cell_at, column_letter, row_spacing
from rules.core.messages import Message, quote, say

LIKELY = 5  # bits. A reading with more doubt than this is not worth asking about
MOST_TOLD = 5  # rows that are each given a sentence


@dataclass(frozen=True)
class View:
    """A stretch with its players as columns, whichever way it lies."""

    stretch: Stretch
    header: Cells
    above: Cells  # the header's upper row
    all_rows: Sequence[Row]
    said_of_column: Callable[[int], str]
    said_of_row: Callable[[int], str]  # by its number
    where: Callable[[int], Message]  # a row, in words
    roles: Roles
    values: Values

    def readings(self) -> Iterator[Grid]:
        for cast, is_given in self._casts() if self._rows else ():
            places = cast.columns
            rows = [row for row in self._rows if any(cell_at(row[1], x) for x in places)]
            sample = [cells for _, cells in spread(rows, SAMPLE)]
            finder = NameFinder(self.header, places, sample, self.said_of_column, self.values)
            for columns in finder.ways() if rows and places[1:] else ():
                read = self._grid_rows(rows, places, columns)
                for grid, found in self._ways_to_count(read, cast.pot, bool(columns)):
                    grid.places, grid.is_given, grid.pot = places, is_given, cast.pot
                    grid.doubt += cast.doubt
                    if START in found.roles:
                        grid.pot = sum(read[found.roles.index(START)].numbers)
                    # Rows that all come to 100,000 are odd, unless all began with a share of it.
                    is_odd = bool(cast.pot) and START not in found.roles
                    grid.may_be_chance = cast.may_be_chance or is_odd
                    self._add_lines(grid, cast, columns, rows, found)
                    yield grid.weighed(self.values)

    @cached_property
    def _rows(self) -> list[Row]:
        is_figure = self.values.is_figure
        return [row for row in self.all_rows if any(row[1][1:]) or any(map(is_figure, row[1]))]

    @cached_property
    def _columns(self) -> Columns:
        hands = [
            cells
            for number, cells in self._rows
            if (self.said_of_row(number) or (TOTAL if says_total(cells[0]) else HAND)) == HAND
        ]
        return Columns(self.header, hands or [cells for _, cells in self._rows], self.values)

    def _names(self, cast: Cast) -> tuple[str, ...]:
        in_headings = (x for block in cast.blocks for x in names_in_headings(self.header, block))
        return names_above(self.above, self.header, cast.columns) or tuple(in_headings)

    def _casts(self) -> Iterator[tuple[Cast, bool]]:
        """Each as the user has changed it, and whether they have."""
        table, wanted, seen = self._columns, set(map(plain, self.roles.players)), set()
        said = {x: role for x in range(len(table.headings)) if (role := self.said_of_column(x))}
        for cast in table.casts():
            names = dict(zip(cast.columns, map(plain, self._names(cast)), strict=True))
            missing = wanted - set(names.values())
            chosen = {x for x in names if not wanted or names[x] in wanted}
            chosen |= {x for x, heading in enumerate(self.header) if plain(heading) in missing}
            chosen = {x for x in {*chosen, *said} if said.get(x, PLAYER) == PLAYER}
            if chosen != names.keys() and chosen:
                fees = {x for x in names if table.is_like_a_fee(x, cast.columns)} - said.keys()
                fees |= {x for x in {*cast.fees, *said} if said.get(x, HOUSE) == HOUSE}
                cast = cast._replace(blocks=(tuple(sorted(chosen)),), fees=tuple(fees - chosen))
            if chosen and frozenset(chosen) not in seen:
                seen.add(frozenset(chosen))
                yield cast, bool(wanted or said)

    def _grid_rows(self, rows: Sequence[Row], places: Numbers, names: Numbers) -> list[GridRow]:
        values, headings = self.values, self._columns.headings
        # A note may say anything, and any row may have one.
        keys = [
            x
            for x in range(max(len(cells) for _, cells in rows))
            if x not in places and cell_at(headings, x) not in ADDED
            if column_id(cell_at(headings, x)) != "note"
        ]
        numbered = [x for x in keys if column_id(cell_at(headings, x)) == "number"]
        labelled = {n + 1 for n, x in self.all_rows if len(x) < 3 and says_total("".join(x))}
        marked = [
            [WORDS if cell_at(row, x) else "" for _, row in rows]
            if x in names
            else marks_of(cell_at(headings, x), [cell_at(row, x) for _, row in rows], values)
            for x in keys
        ]
        read, sittings = [], list(self._sittings(rows, places))
        for index, (number, cells) in enumerate(rows):
            texts = tuple([cell_at(cells, x) for x in places])
            is_under_label = number in labelled and not any(cell_at(cells, x) for x in numbered)
            labels = (texts[0], *(cell_at(cells, x) for x in keys))
            role = TOTAL if is_under_label or any(map(says_total, labels)) else ""
            filled = tuple([values.kind(text) != BLANK for text in texts])
            marks = tuple([column[index] for column in marked])
            role = self.said_of_row(number) or role
            read.append(GridRow(texts, values.numbers(texts), filled, marks, role, sittings[index]))
        return read

    def _sittings(self, rows: Sequence[Row], places: Numbers) -> Iterator[int]:
        """A date or table that is written once holds for the rows under it."""
        labelled = label_places(self.header, places).items()
        keys = {id: x for id, x in labelled if id in ("date", "table")}
        spacing = row_spacing(rows)
        sitting, last, labels = 0, 0, dict[str, str]()
        for number, cells in rows:
            own = labels_in(cells, keys)
            sitting += number > last + spacing or not own.items() <= labels.items()
            last, labels = number, labels | own
            yield sitting

    def _ways_to_count(
        self, read: list[GridRow], pot: int, has_own_names: bool
    ) -> Iterator[tuple[Grid, RowRoles]]:
        """As hands or as running totals, and with each row that is in doubt taken either way."""
        as_hands = find_totals(read, is_running=bool(pot))
        lead, afresh = self._leads(read, as_hands, pot)
        lead = self._as_said("running", self.roles.running_totals, -inf if has_own_names else lead)
        afresh = self._as_said("afresh", None, afresh)
        for is_running, starts_afresh, doubt in (
            (False, False, max(lead, 0)),
            (True, False, max(-lead, 0) + max(afresh, 0)),
            (True, True, max(-lead, 0) + max(-afresh, 0)),
        ):
            if doubt < LIKELY:
                found = find_totals(read, True).from_a_start(read) if is_running else as_hands
                for more, way in enumerate(found.ways()):
                    grid = Grid(self.stretch, ACROSS, is_running=is_running, doubt=doubt + more)
                    grid.starts_afresh = starts_afresh
                    yield grid, way

    def _as_said(self, kind: str, for_the_file: bool | None, lead: float) -> float:
        tapped = self.roles.tapped.get(self.stretch.key(kind))
        said = tapped == YES if tapped else for_the_file
        return lead if said is None else inf if said else -inf

    def _leads(self, read: list[GridRow], found: RowRoles, pot: int) -> tuple[float, float]:
        """Nobody adds running totals up, so rows that a total agrees with are hands."""
        roles = [HAND if x in found.other_roles else role for x, role in enumerate(found.roles)]
        hands = [
            row
            for row, role in zip(read, roles, strict=True)
            if role == HAND and max(map(self.values.kind, row.texts)) <= FIGURE
        ]
        totals = {row.numbers for row, role in zip(read, roles, strict=True) if role == TOTAL}
        if not hands[1:] or added(row.numbers for row in hands) in totals:
            return -inf, -inf
        lead, afresh = leads([x.texts for x in hands], [x.sitting for x in hands], pot, self.values)
        return lead + 2 * LIKELY * (hands[-1].numbers in totals), afresh

    def _add_lines(
        self, grid: Grid, cast: Cast, columns: Numbers, rows: Sequence[Row], found: RowRoles
    ) -> None:
        places, headings = cast.columns, self._names(cast)
        labelled = label_places(self.header, places)
        sittings = self._sittings(rows, places) if grid.starts_afresh else [0] * len(rows)
        for (number, cells), role, sitting in zip(rows, found.roles, sittings, strict=True):
            names = names_in_row(cells, columns, places) if columns else headings
            texts, fees = (tuple([cell_at(cells, x) for x in some]) for some in (places, cast.fees))
            labels = labels_in(cells, labelled)
            grid.lines.append(GridLine(number, role, names, texts, labels, fees, sitting))
            grid.rows[number] = role
        grid.columns = dict.fromkeys(columns, NAME) | dict.fromkeys(cast.fees, HOUSE)
        grid.columns |= dict.fromkeys(places, PLAYER)
        grid.header_rows += bool(names_above(self.above, self.header, places))
        self._say_columns(grid, cast, columns)
        self._say_rows(grid, found)

    def _headed(self, places: Iterable[int]) -> tuple[str, ...]:
        """One that is in the header twice has its column's letter."""
        texts = ((x, quote(name_at(self.header, x))) for x in places)
        return tuple(
            f"{text}({column_letter(x)})" if self.header.count(text) > 1 else text
            for x, text in texts
        )[:30]

    def _say_columns(self, grid: Grid, cast: Cast, columns: Numbers) -> None:
        names = tuple(map(quote, dict.fromkeys(self._names(cast))))[:30]
        chosen = say("answer.columns", names=self._headed(cast.columns))
        if columns:
            grid.assumed.append(say("shape.names_in_rows", columns=self._headed(columns)))
            chosen = say(
                "answer.names_in_rows",
                names=self._headed(columns),
                points=self._headed(cast.columns),
            )
        elif grid.header_rows > 1:
            grid.assumed.append(say("shape.names_above", names=names))
        else:
            grid.assumed.append(say("shape.players", names=names))
        grid.choices["players"] = chosen
        if cast.fees:
            grid.assumed.append(say("shape.house", names=self._headed(cast.fees)))
        others = [x for x in self._columns.figures if x not in grid.columns]
        if passed := [x for x in others if column_id(cell_at(self.header, x)) not in LABELS]:
            grid.assumed.append(say("shape.not_players", names=self._headed(passed)))

    def _say_rows(self, grid: Grid, found: RowRoles) -> None:
        grid.choices["running"] = say("answer.running") if grid.is_running else say("answer.hands")
        if grid.is_running:
            grid.assumed.append(say("shape.running"))
        if grid.starts_afresh:
            grid.choices["running"] = say("answer.afresh")
            grid.assumed.append(say("shape.afresh"))
        say_rows(grid, found, self.where)


def say_rows(grid: Grid, found: RowRoles, where_is: Callable[[int], Message]) -> None:
    """Why each line that is no hand is none, and how those in doubt were taken."""
    grid.unsure = {grid.lines[index].number for index in found.other_roles}
    told = list(found.reasons.items())
    for index, reason in told[:MOST_TOLD] + told[MOST_TOLD:][-1:]:
        grid.assumed.append(Message(reason.id, {"where": where_is(grid.lines[index].number)}))
    if unsure := sorted(found.other_roles)[:MOST_TOLD]:
        where = tuple(where_is(grid.lines[index].number) for index in unsure)
        is_a_hand = found.roles[unsure[0]] == HAND
        said = (
            say("answer.a_hand", where=where) if is_a_hand else say("answer.no_hand", where=where)
        )
        grid.choices["rows"] = said
