"""How a sheet was read, for its owner to confirm before anything is called wrong."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from calculator.audit.preview import preview_of
from calculator.digest import digest
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.stored import to_stored
from calculator.sheets.cells import Cell, is_blank, spaced
from calculator.sheets.checking.houses import Options
from calculator.sheets.checking.wins import names_no_hand
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.questions import ShapeQuestion
from calculator.sheets.shape.tables import MOST_TOLD, SheetShape
from calculator.sheets.vocabulary import game_called
from calculator.sheets.worksheet import Worksheet, cell_at
from rules.core.messages import quote

Houses = Mapping[str, Options]  # by game


def describe(sheets: list[Worksheet], shape: SheetShape, houses: Houses) -> dict[str, Any]:
    blocks = [table for table in shape.tables if isinstance(table, Block)]
    # The table that is asked about is shown, however far down it is.
    asked = shape.question.grid if shape.question else None
    grids = sorted(shape.grids, key=lambda grid: grid is not asked)[:MOST_TOLD]
    firsts = {grid.stretch.place: grid for grid in reversed(shape.grids)}
    previews = [
        preview_of(grid, sheets[place := grid.stretch.place], grid is firsts[place])
        for grid in grids
    ]
    return _games(blocks, houses) | {
        "rows": shape.hand_count,
        "people": 0 if blocks else len({spaced(x) for grid in shape.grids for x in grid.totals}),
        "question": shape.question and _question(shape, shape.question),
        "assumed": to_stored(tuple(shape.told)),
        "left_out": [(to_stored(said), role) for said, role in shape.left_out[: 4 * MOST_TOLD]],
        "grids": previews,
        "blocks": [_block(block) for block in blocks[:MOST_TOLD]],
        "more_blocks": len(shape.tables) - len(grids) - len(blocks[:MOST_TOLD]),
        "has_several": len(shape.tables) > 1,
    }


def _question(shape: SheetShape, question: ShapeQuestion) -> dict[str, Any]:
    """An answer is sent by its id, so a second tap cannot answer the next question."""
    answers = [
        {
            "id": digest(answer.roles)[:16],
            "words": to_stored(answer.words),
            "totals": exact(list(answer.totals.items())[:MOST_TOLD]),
            "others": max(len(answer.totals) - MOST_TOLD, 0),
            "roles": answer.roles,
        }
        for answer in question.answers
    ]
    return {"words": to_stored(shape.placed(question.grid, question.words)), "answers": answers}


def _games(blocks: list[Block], houses: Houses) -> dict[str, Any]:
    hands = [
        (block, cells)
        for block in blocks
        for _, cells in block.hand_rows
        if not all(is_blank(block.cell(cells, id)) for id in ("winner", "payments"))
        if not names_no_hand(cell := partial(block.cell, cells)) or _is_a_price_list(cell, houses)
    ]
    games = Counter(block.cell(cells, "game") for block, cells in hands)
    known: Counter[str] = Counter()
    for text, count in games.items():
        if game := game_called(text, houses):
            known[game.id] += count
    own_rules = ("stake", "multiplier", "options")
    return {
        "games": known,
        "without_game": sum(count for text, count in games.items() if is_blank(text)),
        "has_own_rules": any(block.cell(cells, id) for block, cells in hands for id in own_rules),
    }


def _is_a_price_list(cell: Cell, houses: Houses) -> bool:
    """Its list may have no big hands for a row to name, which only its owner can say."""
    game = game_called(cell("game"), houses)
    return bool(game and game.price_list)


def _block(block: Block) -> dict[str, Any]:
    number, first = block.rows[0] if block.rows else (None, ())
    return {
        "sheet": block.sheet,
        "header": block.number,
        "rows": len(block.hand_rows),
        "first_row": number,
        "columns": [
            {"heading": quote(block.header[place]), "id": id, "first": quote(cell_at(first, place))}
            for id, place in sorted(block.columns.items(), key=lambda column: column[1])
        ],
        "unknown": list(map(quote, block.unknown)),
    }
