import random
from collections import Counter

import pytest

import rules
from rules.core.tiles import CARDS, write_tiles
from rules.games import GAMES
from rules.games.penghu.chi import check_chi
from rules.referee.verdicts import gain_of, hear
from tests.games import BY_TILES
from tests.rules.dealing import deal
from tests.rules.worked import CASES, result, settle

EXAMPLES = [(game.id, example) for game in BY_TILES.values() for example in game.examples]


def hand_record(variant, hand, tile, by="self_draw", events="", win=None, **more):
    feeder = {"from": 1} if by in ("discard", "robbed_kong") else {}
    laid = [
        dict(zip(("type", "tiles"), x.split("."), strict=False), seat=0) for x in events.split()
    ]
    wins = [{"seat": 0, "by": by, "hand": hand, "tile": tile, **feeder, **(win or {})}]
    return rules.parse({"variant": variant, "events": laid, "wins": wins, **more})


def hearing(*hand, **more):
    return hear(hand_record(*hand, **more))


def split_of(win):
    return " ".join(write_tiles(group.tiles) for group in win.groups)


@pytest.mark.parametrize(("variant", "example"), EXAMPLES)
def test_an_example_settles_as_it_says(variant, example):
    data = {"variant": variant, **example.record}

    if isinstance(example.result, str):
        assert result(data) == example.result
    else:
        assert tuple(result(data)) == example.result
        assert tuple(id for win in settle(data).wins for id in win.hands) == example.hands


@pytest.mark.parametrize("game", BY_TILES.values(), ids=BY_TILES)
def test_every_hand_has_an_example(game):
    assert {id for example in game.examples for id in example.hands} == set(game.hands)


@pytest.mark.parametrize(
    ("heard", "split", "waits"),
    [
        (hearing("nanxian", "123m456789p1399s", "5s"), "123m 456p 789p 99s 135s", "2s"),
        (hearing("nanxian", "1133m4466p22779s", "8p"), "11m 33m 44p 66p 22s 77s 8p9s", "9s"),
        (
            hearing("nanxian", "2258m2558p22588s", "9m"),
            "2258m 2558p 22588s 9m",
            "2m 5m 8m 2p 5p 8p 2s 5s 8s",
        ),
        (hearing("nanxian", "147m147p1479s", "9m", events="pung.5p"), None, ""),
        (hearing("enshi", "123456p1479s", "6m", events="pung.5m", indicator="3s"), None, None),
        (hearing("penghu", "12345678x123789d", "0d"), "123x 678x 123d 789d 45x0d", "3x 6x 9x"),
        (hearing("penghu", "12355590x123789d", "5x", "stock"), "555x 123x 123d 789d 905x", "8x"),
    ],
)
def test_a_false_win_shows_its_closest_split_and_its_waits(heard, split, waits):
    assert heard.verdict.shown.groups[-1].kind == "spare"
    assert split in (None, split_of(heard.verdict.shown))
    assert waits in (None, " ".join(str(tile) for tile, _wins in heard.verdict.waits))


@pytest.mark.parametrize(
    ("heard", "sentence", "needs"),
    [
        (
            hearing("nanxian", "123456p7899s", "6s", "discard", "pung.5m"),
            "nanxian.self_draw_only",
            "needs.self_draw",
        ),
        (
            hearing("nanxian", "2258m2558p22588s", "8m", "discard"),
            "nanxian.no_discard",
            "needs.self_draw nanxian.needs.robbing",
        ),
        (
            hearing("enshi", "123456p4799s", "8s", "discard", "pung.5m", indicator="3s"),
            "enshi.verdict.one_wild",
            "needs.self_draw enshi.needs.kong enshi.needs.gold",
        ),
        (hearing("penghu", "123x123789d90d", "5x", "discard", "peng.5x"), "penghu.not_a_win", ""),
        (
            hearing("penghu", "123x123789d00d", "5x", "discard", "peng.5x"),
            "penghu.verdict.discard_on_peng",
            "penghu.needs.stock",
        ),
        (hearing("nanxian", "123m", "5m"), "verdict.cannot_be", ""),
    ],
)
def test_a_barred_win_says_what_it_needed(heard, sentence, needs):
    assert heard.verdict.sentence.id == sentence
    assert [need.id for need in heard.verdict.needs] == needs.split()


def test_two_wilds_are_told_how_far_they_are_from_gold():
    heard = hearing("enshi", "123456p4499s", "8s", events="pung.5m pizi_kong", indicator="3s")

    # Soft 小胡 is 3, and 6 with the kong. 6 × 2⁴ is the first to reach 80.
    assert heard.verdict.needs[0].params == {"mark": 80, "least": 6, "short": 74, "fan": 4}


def grounds(heard):
    return [(ground.basis, ground.clause) for ground in heard.verdict.grounds]


def test_a_verdict_says_what_it_rests_on():
    pungs = ("nanxian", "222888p3399s", "9s")
    gold = ("enshi", "3335557799m", "7m", "self_draw", "pung.1m pizi_kong wild_kong")

    assert grounds(hearing(*pungs, events="pung.5m")) == []
    assert grounds(hearing(*pungs, events="pung.5m", options={"discarder_shares": 2})) == []
    assert grounds(hearing(*pungs, "discard", "pung.5m")) == [("filled", "N9")]
    assert grounds(hearing(*pungs, "discard", "pung.5m", options={"discarder_shares": 2})) == [
        ("house", "N9")
    ]
    assert grounds(hearing(*pungs, events="pung.5m", options={"values": {"all_pungs": 6}})) == [
        ("house", "N7")
    ]
    assert ("filled", "E13") in grounds(hearing(*gold, indicator="3s"))
    assert ("house", "E13") in grounds(hearing(*gold, indicator="3s", options={"cap": 50}))
    assert ("filled", "E14") in grounds(
        hearing(
            "enshi", "123456p4499s", "8s", events="pung.5m", indicator="3s", options={"cap": None}
        )
    )
    assert "house" not in dict(grounds(hearing(*gold, indicator="3s", options={"stake": 5})))


def test_the_other_splits_come_with_what_each_pays():
    enshi = hand_record("enshi", "111222333m4556s", "5s", indicator="3s")
    nanxian = hand_record("nanxian", "1112223334445m", "5m", "discard")
    (found,), (flush,) = hear(enshi).candidates, hear(nanxian).candidates

    # With the wild at home it is hard 门清, 10 each. As a 6 it is soft 门清碰碰胡, 10 too.
    assert [(x.win.hands, x.win.soft, gain_of(enshi, x)) for x in found[:2]] == [
        (("concealed",), False, 30),
        (("concealed", "all_pungs"), True, 30),
    ]
    assert [(*x.win.hands, gain_of(nanxian, x), bool(x.bar)) for x in flush] == [
        ("flush_pungs", 10, False),
        ("flush", 8, False),
        ("all_pungs", 5, False),
        ("concealed", 2, True),
        ("plain", 2, True),
    ]


def hands_of(variant):
    rng = random.Random(7)
    dealt = [deal(rng, variant) for _ in range(400)]
    worked = [x["record"] for x in CASES if x.get("error") != "malformed"]
    return [x for x in dealt + worked if result(x) != "malformed" and x["variant"] == variant]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_hand_can_be_heard(game):
    seen = Counter()
    for record in map(rules.parse, hands_of(game.id)):
        heard = hear(record)
        cited = [x.clause for x in (*heard.verdict.grounds, *game.referee.questions(record))]
        assert {*cited, *heard.verdict.clauses} <= set(game.clauses)
        if heard.settlement:
            shown = [win for win in heard.settlement.wins if win.checked]
            assert [found[0].win for found in heard.candidates] == shown
        elif heard.verdict.has_no_shape:
            seen["false"] += 1
            assert_holds_the_same_tiles(record, heard.verdict.shown)
    assert seen["false"] >= 3 or not game.takes_tiles


def assert_holds_the_same_tiles(record, shown):
    held = next(win.concealed for win in record.wins if win.seat == shown.seat)
    faces = Counter(tile for group in shown.groups for tile in group.tiles)
    wilds = Counter({getattr(record, "wild", None): len(shown.wilds)})

    assert Counter(held) <= faces - Counter(shown.wilds) + wilds
    assert shown.groups[-1].tiles


@pytest.mark.parametrize(
    ("hand", "card", "own", "sentence", "ways"),
    [
        ("三四五六七", "五", False, "with_copies", ["345x 567x"]),
        ("三四五六七", "四", False, "copy_left", []),
        ("三四六", "五", False, "yes", ["345x", "456x"]),
        ("五伍", "五", False, "with_copies", ["55x5d"]),
        ("五五伍三四", "五", False, "with_copies", ["345x 55x5d"]),
        ("五五伍三四", "五", True, "must_sao", []),
        ("二十", "七", False, "yes", ["270x"]),
        ("五五五三四", "五", False, "joins_kan", []),
        ("三三三四", "五", False, "splits_kan", []),
        ("一九", "五", False, "no_group", []),
    ],
)
def test_whether_a_chi_may_be_made(hand, card, own, sentence, ways):
    checked = check_chi(CARDS.read(hand), *CARDS.read(card), own)

    assert checked.sentence.id == f"penghu.chi.{sentence}"
    assert [" ".join(write_tiles(x.tiles) for x in way) for way in checked.ways] == ways
