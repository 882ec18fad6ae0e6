"""Each slip of the sheet format, made on a record's data and settled by the rules alone."""

from copy import deepcopy
from math import prod

import rules
from rules.core.options import Choice
from rules.games import GAMES
from tests.rules.worked import result, settle


def with_win(data, **fields):
    return {**data, "wins": [{**win, **fields} for win in data["wins"]]}


def by_name(data):
    """The same hand as the table would call it, or None where its name loses something."""
    named = deepcopy(data)
    for win, settled in zip(named["wins"], settle(data).wins, strict=True):
        if "hand" in win:
            win |= {"hand": None, "tile": None, "declared": list(settled.hands)}
            win |= {} if settled.soft is None else {"soft": settled.soft}
    return named if result(named) == result(data) else None


def _other_answers(data, custom):
    for id, option in GAMES[data["variant"]].options.declared().items():
        for answer in (
            option.answers if isinstance(option, Choice) and option.custom == custom else ()
        ):
            yield {**data, "options": {**data.get("options", {}), id: answer}}


def other_custom(data):
    return _other_answers(data, custom=True)


def other_reading(data):
    options = data.get("options", {})
    yield from _other_answers(data, custom=False)
    if "diamond_cap" in options:
        yield {**data, "options": {**options, "diamond_cap": None}}
    for price in rules.parse(data).options.disputed_prices():
        values = {**options.get("values", {}), price.id: price.alternative}
        yield {**data, "options": {**options, "values": values}}


def event_missed(data):
    if named := by_name(data):
        for index in range(len(named["events"])):
            yield {**named, "events": named["events"][:index] + named["events"][index + 1 :]}


def event_unrecorded(data):
    if named := by_name(data):
        seats, events = range(data["seats"]), named["events"]
        for type, kind in GAMES[data["variant"]].events.items():
            for seat in seats:
                for feeder in (None, *seats):
                    for on in range(len(events)) if kind.grows else [None]:
                        more = {"seat": seat, "type": type, "from": feeder, "on": on}
                        yield {**named, "events": [*events, more]}


def bird_ignored(data):
    yield {**data, "birds": []} if "birds" in data else data
    for hits in _one_bird_fewer(data):
        yield from ({**data, "hits": hits}, {**data, "hits": [0] * len(hits)})


def _one_bird_fewer(data):
    hits = data.get("hits") or []
    for seat in (seat for seat, count in enumerate(hits) if count):
        yield [count - (other == seat) for other, count in enumerate(hits)]


def bird_misplaced(data):
    for seat in range(data["seats"]) if data.get("birds") else ():
        yield {**data, "birds": [{"seat": seat}, *data["birds"][1:]]}
    for hits in _one_bird_fewer(data):
        for seat in range(data["seats"]):
            yield {**data, "hits": [count + (other == seat) for other, count in enumerate(hits)]}


def dealer_bonus_missed(data):
    if GAMES[data["variant"]].price_list:
        yield {**data, "options": {**data["options"], "dealer_bonus": 0}}


def big_hand_missed(data):
    for win in data["wins"] if GAMES[data["variant"]].price_list and not data["wins"][1:] else ():
        for place in range(len(names := win["declared"])):
            yield with_win(data, declared=names[:place] + names[place + 1 :] or ["plain"])


def bird_on_plain(data):
    if data["variant"] == "nanxian" and (named := by_name(data)):
        yield {**named, "options": {**named["options"], "plain_takes_birds": True}}


def direct_kong_shared(data):
    """Gives figures, since no record has a 直杠 that all pay."""
    named = by_name(data) if data["variant"] == "nanxian" else None
    for index, kong in enumerate(named["events"] if named else ()):
        without = result(
            {**named, "events": named["events"][:index] + named["events"][index + 1 :]}
        )
        if kong["type"] == "direct_kong" and isinstance(without, list):
            price = without[kong["from"]] - result(named)[kong["from"]]
            yield [
                total + price * (data["seats"] - 1 if seat == kong["seat"] else -1)
                for seat, total in enumerate(without)
            ]


def exception_missed(data):
    """One exception of each game. `test_exceptions.py` has a worked case for every one."""
    if not data["wins"] or not (named := by_name(data)):
        return
    winner = data["wins"][0]["seat"]
    if data["variant"] == "nanxian":  # N11
        yield {**named, "options": {**named["options"], "extras_on_discard": True}}
    if data["variant"] == "enshi":  # E6
        kongs = [event for event in named["events"] if event["type"].endswith("kong")]
        yield {**named, "events": [{"seat": winner, "type": kong["type"]} for kong in kongs]}
    if data["variant"] == "penghu":  # P14
        yield {**named, "dealer": winner}


def flag_missed(data):
    for flag in ("after_kong", "last_tile", "alarm", "first_discard"):
        if any(win.get(flag) for win in data["wins"]):
            yield with_win(data, **{flag: False})
    if GAMES[data["variant"]].price_list and any(x["by"] == "robbed_kong" for x in data["wins"]):
        yield with_win(data, by="discard")


def wrong_hand(data):
    if (named := by_name(data)) and len(data["wins"]) == 1:
        (win,), game = named["wins"], GAMES[data["variant"]]
        for id in (
            *game.hands,
            *(row.name for row in game.big_hands_in(rules.parse(data).options)),
        ):
            yield with_win(named, declared=[id])
            yield with_win(named, declared=[*win["declared"], id])
        if game.hands_stack:
            yield with_win(named, soft=not win.get("soft"))


def wrong_payer(data):
    for win in data["wins"]:
        yield with_win(data, by="self_draw", **{"from": None})
        for seat in range(data["seats"]):
            yield with_win(data, by="discard" if "from" not in win else win["by"], **{"from": seat})


def streak_ignored(data):
    yield {**data, "streak": 0} if "streak" in data else data


def cap_ignored(data):
    if "share_cap" in GAMES[data["variant"]].options.model_fields:
        yield {**data, "options": {**data["options"], "share_cap": None}}
    else:
        yield {**data, "options": {**data["options"], "cap": None, "diamond_cap": None}}


def side_stake_missed(data):
    if stakes := data.get("side_stakes"):
        yield {**data, "side_stakes": None}
        for seat in range(len(stakes)):
            yield {**data, "side_stakes": [*stakes[:seat], 0, *stakes[seat + 1 :]]}


def side_stake_doubled(data):
    """Along with the extras that multiply the win."""
    times = {extra["name"]: extra.get("times", 1) for extra in data["options"].get("extras", ())}
    for win in data["wins"] if data.get("side_stakes") and not data["wins"][1:] else ():
        factor = prod(times[name] for name in win["extras"])
        yield {**data, "side_stakes": [stake * factor for stake in data["side_stakes"]]}


def extra_missed(data):
    for name in {name for win in data["wins"] for name in win.get("extras", ())}:
        first, *others = data["wins"]
        kept = [other for other in first["extras"] if other != name]
        yield {**data, "wins": [first | {"extras": kept}, *others]}


def payment_missed(data):
    made = data.get("payments", [])
    for index in range(len(made)):
        yield {**data, "payments": made[:index] + made[index + 1 :]}


SLIPS = [
    other_reading,
    event_missed,
    event_unrecorded,
    bird_ignored,
    bird_misplaced,
    bird_on_plain,
    dealer_bonus_missed,
    big_hand_missed,
    direct_kong_shared,
    exception_missed,
    flag_missed,
    wrong_hand,
    wrong_payer,
    streak_ignored,
    cap_ignored,
    side_stake_missed,
    side_stake_doubled,
    extra_missed,
    payment_missed,
]


def figures_under(slip, data):
    """Each set of figures, other than the right one, that the slip gives."""
    given = (made if isinstance(made, list) else result(made) for made in slip(data))
    found = {tuple(figures) for figures in given if isinstance(figures, list)}
    return found - {tuple(result(data))}
