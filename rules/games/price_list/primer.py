"""A price list for someone who has never played."""

from collections.abc import Mapping

from rules.core.additions import as_typed
from rules.core.big_hands import PLAIN
from rules.core.messages import Message, say
from rules.core.primer import Primer, Term
from rules.games.price_list.book import EVENTS, HANDS, OPENING_WIN
from rules.mahjong.primer import CONCEALED_KONG, PUNG, TILES, WAYS


def primer_with(meanings: Mapping[str, Message]) -> Primer:
    """`meanings` are those of one game's big hands, by name."""
    return Primer(
        how_to_play=(
            say("price_list.how.agree"),
            say("price_list.how.play"),
            say("price_list.how.enter"),
            say("price_list.how.only_scores"),
            say("price_list.how.not_covered"),
        ),
        tiles=TILES,
        sets=(
            PUNG,
            Term(EVENTS["added_kong"].name, say("nanxian.term.added_kong"), "L7", "555m+5m"),
            Term(EVENTS["direct_kong"].name, say("nanxian.term.direct_kong"), "L7", "777p+7p"),
            CONCEALED_KONG,
        ),
        wins=(
            *WAYS,
            Term(say("nanxian.term.several.name"), say("nanxian.term.several"), "L6"),
            Term(HANDS[PLAIN], say("price_list.term.plain"), "L1"),
            Term(say("big_hands.name"), say("price_list.term.big"), "L1"),
            *(Term(as_typed(name), meaning, "L1") for name, meaning in meanings.items()),
            Term(EVENTS[OPENING_WIN].name, say("price_list.term.opening_win"), "L8"),
        ),
        points=(
            Term(say("price_list.term.bird.name"), say("price_list.term.bird"), "L4"),
            Term(say("price_list.dealer_bonus"), say("price_list.term.dealer_bonus"), "L3"),
            Term(say("nanxian.share_cap"), say("nanxian.term.cap"), "L5"),
        ),
        on_the_card=(
            "stacking",
            "discard_wins",
            "dealer_bonus",
            "dealer_bonus_each",
            "bird_rule",
            "birds_land",
            "share_cap",
            "discarder_pays",
            "robbed_pays",
            "draw_voids_kongs",
        ),
        added_prices=("bird",),
    )
