"""How a sheet was read, for its owner to confirm before anything is called wrong."""

from collections import Counter
from typing import Any

from calculator.sheets.cells import is_blank
from calculator.sheets.layout import Block, Worksheet, cell_at
from calculator.sheets.vocabulary import game_called
from rules.core.messages import quote

MOST_SHOWN = 12


def describe(sheets: list[Worksheet], blocks: list[Block]) -> dict[str, Any]:
    rows = [
        (block, cells) for block in blocks for _, cells in block.rows if not block.is_total(cells)
    ]
    hands = [
        (block, cells)
        for block, cells in rows
        if not block.players
        and not all(is_blank(block.cell(cells, id)) for id in ("winner", "payments"))
    ]
    games = Counter(block.cell(cells, "game") for block, cells in hands)
    known: Counter[str] = Counter()
    for text, count in games.items():
        if game := game_called(text):
            known[game.id] += count
    read = {block.sheet for block in blocks}
    return {
        "rows": len(rows),
        "games": known,
        "without_game": sum(count for text, count in games.items() if is_blank(text)),
        "has_grid": any(block.players for block in blocks),
        "has_own_rules": any(
            block.cell(cells, id)
            for block, cells in hands
            for id in ("stake", "multiplier", "options")
        ),
        "blocks": [_block(block) for block in blocks[:MOST_SHOWN]],
        "more_blocks": len(blocks[MOST_SHOWN:]),
        "skipped": [sheet.name for sheet in sheets if sheet.rows and sheet.name not in read][
            :MOST_SHOWN
        ],
    }


def _block(block: Block) -> dict[str, Any]:
    number, first = block.rows[0] if block.rows else (None, ())
    ids = {place: id for id, place in block.columns.items()} | dict.fromkeys(block.players, "")
    return {
        "sheet": block.sheet,
        "header": block.number,
        "rows": sum(not block.is_total(cells) for _, cells in block.rows),
        "is_grid": bool(block.players),
        "first_row": number,
        "columns": [
            {
                "heading": quote(block.header[place]),
                "id": ids[place],
                "first": quote(cell_at(first, place)),
            }
            for place in sorted(ids)
        ],
        "unknown": list(map(quote, block.unknown)),
    }
