"""南县麻将 for someone who has never played."""

from rules.core.messages import say
from rules.core.primer import Primer, Term
from rules.games.nanxian.book import EXTRAS
from rules.mahjong.primer import ALL_PUNGS, CONCEALED_KONG, FLUSH, PUNG, TILES, WAYS

PRIMER = Primer(
    how_to_play=(
        say("nanxian.how.deal"),
        say("nanxian.how.turn"),
        say("nanxian.how.claim"),
        say("nanxian.how.win"),
        say("nanxian.how.pay"),
        say("nanxian.how.bird"),
    ),
    tiles=TILES,
    sets=(
        PUNG,
        Term(say("nanxian.added_kong"), say("nanxian.term.added_kong"), "N4", "555m+5m"),
        Term(say("nanxian.direct_kong"), say("nanxian.term.direct_kong"), "N4", "777p+7p"),
        Term(say("nanxian.delayed_kong"), say("nanxian.term.delayed_kong"), "N4", "333s+3s"),
        CONCEALED_KONG,
    ),
    wins=(
        *WAYS,
        Term(say("nanxian.term.several.name"), say("nanxian.term.several"), "N9"),
        Term(say("nanxian.plain"), say("nanxian.term.plain"), "N7", "555m 123p 456p 678s 99s"),
        Term(say("hand.concealed"), say("nanxian.term.concealed"), "N7", "123m 456p 789p 678s 99s"),
        ALL_PUNGS,
        FLUSH,
        Term(say("nanxian.all_258"), say("nanxian.term.all_258"), "N7", "2258m 2558p 225888s"),
        Term(
            say("nanxian.seven_pairs"),
            say("nanxian.term.seven_pairs"),
            "N7",
            "11m 33m 44p 66p 22s 77s 99s",
        ),
        Term(
            say("nanxian.luxury_pairs"),
            say("nanxian.term.luxury"),
            "N7",
            "1111m 33p 44p 66s 77s 99s",
        ),
        Term(
            say("hand.all_claimed"),
            say("nanxian.term.all_claimed"),
            "N7",
            "111m 444p 777p 999s 3s+3s",
        ),
        Term(say("nanxian.term.combined.name"), say("nanxian.term.combined"), "N7"),
    ),
    points=(
        Term(say("nanxian.term.bird.name"), say("nanxian.term.bird"), "N10", "1m 2p 3s 4m"),
        Term(say("nanxian.after_kong"), say("nanxian.term.after_kong"), "N11"),
        Term(say("nanxian.last_tile"), say("nanxian.term.last_tile"), "N11"),
        Term(say("nanxian.share_cap"), say("nanxian.term.cap"), "N12"),
        Term(say("nanxian.term.birds.name"), say("nanxian.term.birds"), "N13"),
        Term(say("nanxian.term.void_kongs.name"), say("nanxian.term.void_kongs"), "N14"),
    ),
    on_the_card=(
        say("nanxian.card.who"),
        "discarder_shares",
        "plain_on_discard",
        say("nanxian.card.kongs"),
        {
            2: say("nanxian.card.birds_of_two"),
            3: say("nanxian.card.birds_of_three"),
            4: say("nanxian.card.birds"),
        },
        "origin_birds_only",
        "birds_add",
        "plain_takes_birds",
        "extras_doubled",
    ),
    added_prices=tuple(EXTRAS),
)
