"""A game that leaves something undeclared, or takes another's id, is refused when it is loaded."""

from dataclasses import replace

import pytest

from calculator.sheets.columns import with_own_columns
from rules.core.features import CountColumn, OwnField
from rules.core.game import BadDeclaration
from rules.core.judging import SlipKind
from rules.core.messages import say
from rules.games import COLUMNS, GAMES, SLIP_KINDS, register
from rules.mahjong.birds import BIRDS

NAME, NANXIAN = say("any"), GAMES["nanxian"]
GAME = replace(NANXIAN, id="another")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"columns": ()}, "birds"),
        ({"columns": (BIRDS, CountColumn("rounds", NAME, "圈"))}, "rounds"),
        ({"flags": ()}, "after_kong"),
        ({"stake": OwnField("stake")}, "stake"),
        ({"streak": CountColumn("run", NAME, "连")}, "streak"),
    ],
)
def test_a_games_fields_and_its_declarations_must_agree(changes, named):
    with pytest.raises(BadDeclaration, match=named):
        replace(GAME, **changes)


def with_slip(code):
    return {"referee": replace(GAME.referee, own_slips=(SlipKind(code, NAME),))}


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"id": "enshi"}, "enshi"),
        ({"columns": (replace(BIRDS, called="马"),)}, "birds"),
        (with_slip("cap_ignored"), "cap_ignored"),
        (with_slip("wrong_hand"), "wrong_hand"),
    ],
)
def test_a_game_cannot_overwrite_what_is_already_declared(changes, named):
    before = [dict(known) for known in (GAMES, COLUMNS, SLIP_KINDS)]

    with pytest.raises(BadDeclaration, match=named):
        register(replace(GAME, **changes))
    assert before == [GAMES, COLUMNS, SLIP_KINDS]


@pytest.mark.parametrize(("id", "called", "named"), [("note", "花", "note"), ("ante", "鸟", "鸟")])
def test_a_games_column_cannot_take_the_id_or_heading_of_another(id, called, named):
    with pytest.raises(BadDeclaration, match=named):
        with_own_columns([BIRDS, CountColumn(id, NAME, called)])
