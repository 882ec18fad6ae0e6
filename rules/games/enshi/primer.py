"""恩施一痞二癞 for someone who has never played."""

from rules.core.messages import say
from rules.core.primer import Primer, Term
from rules.mahjong.primer import ALL_PUNGS, CONCEALED_KONG, FLUSH, PUNG, TILES, WAYS

PRIMER = Primer(
    how_to_play=(
        say("enshi.how.deal"),
        say("enshi.how.turned"),
        say("enshi.how.turn"),
        say("enshi.how.kongs"),
        say("enshi.how.win"),
        say("enshi.how.pay"),
    ),
    tiles=(
        *TILES,
        Term(say("enshi.term.pizi.name"), say("enshi.term.pizi"), "E3", "3s"),
        Term(say("enshi.term.wild.name"), say("enshi.term.wild"), "E4", "3s+4s"),
        Term(say("enshi.term.at_home.name"), say("enshi.term.at_home"), "E4", "56s+4s"),
    ),
    sets=(
        Term(say("event.chow"), say("enshi.term.chow"), "E1", "78p+9p"),
        PUNG,
        Term(say("enshi.direct_kong"), say("enshi.term.direct_kong"), "E6", "777p+7p"),
        Term(say("enshi.added_kong"), say("enshi.term.added_kong"), "E6", "555m+5m"),
        CONCEALED_KONG,
        Term(say("enshi.pizi_kong"), say("enshi.term.pizi_kong"), "E6", "3s"),
        Term(say("enshi.wild_kong"), say("enshi.term.wild_kong"), "E6", "4s"),
    ),
    wins=(
        *WAYS,
        Term(say("win.soft"), say("enshi.term.soft"), "E7"),
        Term(say("win.hard"), say("enshi.term.hard"), "E10"),
        Term(say("enshi.plain"), say("enshi.term.plain"), "E8", "555m 123p 456p 678s 99s"),
        Term(say("enshi.small"), say("enshi.term.small"), "E8"),
        Term(say("enshi.term.big.name"), say("enshi.term.big"), "E9"),
        Term(say("hand.concealed"), say("enshi.term.concealed"), "E8", "123m 456p 789p 678s 99s"),
        ALL_PUNGS,
        FLUSH,
        Term(say("enshi.all_258"), say("enshi.term.all_258"), "E8", "22258m 2588p 55888s"),
        Term(
            say("hand.all_claimed"),
            say("enshi.term.all_claimed"),
            "E8",
            "111m 444p 777p 789s 6s+6s",
        ),
        Term(
            say("enshi.seven_pairs"),
            say("enshi.term.seven_pairs"),
            "E8",
            "11m 33m 44p 66p 22s 77s 99s",
        ),
        Term(
            say("enshi.luxury_pairs"), say("enshi.term.luxury"), "E8", "1111m 33p 44p 66s 77s 99s"
        ),
    ),
    points=(
        Term(say("enshi.stake"), say("enshi.term.stake"), "E8"),
        Term(say("enshi.term.fan.name"), say("enshi.term.fan"), "E6"),
        Term(say("enshi.kong_bloom"), say("enshi.term.bloom"), "E11"),
        Term(say("enshi.kong_discard"), say("enshi.term.kong_discard"), "E11"),
        Term(say("enshi.cap"), say("enshi.term.cap"), "E13"),
        Term(say("enshi.gold_cap"), say("enshi.term.gold"), "E13"),
        Term(say("enshi.diamond_cap"), say("enshi.term.diamond"), "E17"),
        Term(say("enshi.minimum"), say("enshi.term.minimum"), "E15"),
        Term(say("E16.title"), say("enshi.term.most_wilds"), "E16"),
    ),
    on_the_card=(
        "stake",
        "cap",
        say("enshi.card.soft"),
        say("enshi.card.everyone"),
        "stacking",
        say("enshi.card.fan"),
        say("enshi.card.whose"),
        "discarder_doubles",
        "robbed_pays_all",
        "wild_limits",
    ),
)
