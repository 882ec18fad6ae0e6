"""The words that every mahjong game uses in the same way."""

from rules.core.messages import say
from rules.core.primer import Term

TILES = (
    Term(say("term.suits.name"), say("term.suits"), picture="159m 159p 159s"),
    Term(say("group.run"), say("term.run"), picture="345p"),
    Term(say("group.pung"), say("term.three"), picture="777s"),
    Term(say("term.pair.name"), say("term.pair"), picture="22m"),
)

PUNG, CONCEALED_KONG = (
    Term(say("event.pung"), say("term.pung"), picture="55m+5m"),
    Term(say("event.concealed_kong"), say("term.concealed_kong"), picture="9999s"),
)

WAYS = (
    Term(say("term.win.name"), say("term.win"), picture="123m 456p 789s 555s 9m+9m"),
    Term(say("way.self_draw"), say("term.self_draw")),
    Term(say("way.discard"), say("term.discard")),
    Term(say("way.robbed_kong"), say("term.robbing")),
)

ALL_PUNGS, FLUSH = (
    Term(say("hand.all_pungs"), say("term.all_pungs"), picture="111m 444p 777p 333s 99s"),
    Term(say("hand.flush"), say("term.flush"), picture="123m 345m 666m 789m 99m"),
)
