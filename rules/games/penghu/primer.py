"""湖南碰胡 for someone who has never played."""

from rules.core.messages import say
from rules.core.primer import Primer, Term

PRIMER = Primer(
    how_to_play=(
        say("penghu.how.deal"),
        say("penghu.how.turn"),
        say("penghu.how.claim"),
        say("penghu.how.sets"),
        say("penghu.how.win"),
        say("penghu.how.pay"),
    ),
    tiles=(
        Term(say("penghu.term.cards.name"), say("penghu.term.cards"), "P1", "1270x 1270d"),
        Term(say("penghu.term.stock.name"), say("penghu.term.stock"), "P1"),
        Term(say("group.run"), say("penghu.term.run"), "P2", "345x"),
        Term(say("group.2_7_10"), say("penghu.term.2_7_10"), "P2", "270d"),
        Term(say("group.mixed"), say("penghu.term.mixed"), "P2", "55x5d"),
        Term(say("penghu.term.pair.name"), say("penghu.term.pair"), "P9", "88d"),
    ),
    sets=(
        Term(say("penghu.kan"), say("penghu.term.kan"), "P6", "333d"),
        Term(say("penghu.snake"), say("penghu.term.snake"), "P6", "6666x"),
        Term(say("penghu.sao"), say("penghu.term.sao"), "P6", "99x+9x"),
        Term(say("penghu.peng"), say("penghu.term.peng"), "P6", "44d+4d"),
        Term(say("penghu.pao"), say("penghu.term.pao"), "P6", "333d+3d"),
        Term(say("penghu.ti"), say("penghu.term.ti"), "P6", "999x+9x"),
        Term(say("penghu.chi"), say("penghu.term.chi"), "P3", "34x+5x"),
        Term(say("penghu.term.copies.name"), say("penghu.term.copies"), "P3", "34x+5x 567x"),
        Term(say("P4.title"), say("penghu.term.passed"), "P4"),
        Term(say("penghu.late_peng"), say("penghu.term.late_peng"), "P7"),
        Term(say("penghu.late_sao"), say("penghu.term.late_sao"), "P7"),
        Term(say("P8.title"), say("penghu.term.fed_pao"), "P8"),
    ),
    wins=(
        Term(say("penghu.plain"), say("penghu.term.plain"), "P10", "123x 456x 123d 789d 78x+9x"),
        Term(say("way.self_draw"), say("penghu.term.self_draw"), "P10"),
        Term(say("way.stock"), say("penghu.term.stock_win"), "P10"),
        Term(say("way.discard"), say("penghu.term.discard"), "P6"),
        Term(say("penghu.peng_win"), say("penghu.term.peng_win"), "P10", "00x+0x"),
        Term(say("penghu.sao_win"), say("penghu.term.sao_win"), "P10", "00x+0x"),
        Term(say("penghu.pao_win"), say("penghu.term.pao_win"), "P10", "555x+5x"),
        Term(say("penghu.ti_win"), say("penghu.term.ti_win"), "P10", "555x+5x"),
        Term(say("sheet.alarm"), say("penghu.term.alarm"), "P11"),
        Term(
            say("penghu.five_blessings"),
            say("penghu.term.five"),
            "P11",
            "111x 222x 333d 999d 00x+0x",
        ),
        Term(say("way.deal"), say("penghu.term.deal"), "P12"),
        Term(say("penghu.heaven"), say("penghu.term.heaven"), "P12", "123x 456x 789x 123d 789d"),
        Term(
            say("penghu.seven_pairs"),
            say("penghu.term.seven_pairs"),
            "P12",
            "11x 33x 55x 77x 99x 22d 44d",
        ),
        Term(say("penghu.double_snake"), say("penghu.term.double_snake"), "P12", "1111x 7777d"),
        Term(say("penghu.earth"), say("penghu.term.earth"), "P13"),
    ),
    points=(
        Term(say("penghu.term.streak.name"), say("penghu.term.streak"), "P14"),
        Term(say("penghu.streak_backfires"), say("penghu.term.backfires"), "P15"),
        Term(say("penghu.term.xi.name"), say("penghu.term.xi"), "P1"),
    ),
    on_the_card=(
        say("penghu.card.each"),
        say("penghu.card.win"),
        say("penghu.card.late"),
        "feeder_pays_win",
        "streak_rule",
        say("penghu.card.never"),
        "alarm_required",
    ),
)
