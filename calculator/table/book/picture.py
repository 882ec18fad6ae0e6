"""The bill as the picture for a group chat. `static/js/table/bill.js` draws it."""

from collections.abc import Iterator

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from calculator.scoring.links import qr_code
from calculator.scoring.typed import Json
from calculator.scoring.wording import gain_or_loss, initial, signed
from calculator.table.book.bill import Bill
from calculator.table.phrases.entries import games_text, table_name


def picture_of(bill: Bill) -> Json:
    ledger, table = bill.ledger, bill.ledger.table
    day = formats.date_format(timezone.localtime(table.opened_at), "MONTH_DAY_FORMAT")
    games = games_text(ledger.state, (item.current for item in ledger.hands))
    place = [f"{table.club.name} {table_name(table)}"] if table.club else []
    return {
        "title": f"{day} · {games}",
        "subtitle": " · ".join([_("%(count)s played") % {"count": len(ledger.hands)}, *place]),
        "players": [_player(bill, player) for player in bill.ranked],
        "sections": [
            (heading, [(line.in_words, bool(line.tick)) for line in lines])
            for heading, lines in bill.sections
        ],
        "code": qr_code(bill.link),
        "caption": _("Scan for every hand"),
        "brand": _("Suanhu"),
    }


def _player(bill: Bill, player: int) -> Json:
    state = bill.ledger.state
    name, total = state.players[player], state.total(player)
    return {
        "player": player,
        "place": 1 + sum(state.total(other) > total for other in state.present),
        "name": name,
        "initial": initial(name),
        "feats": " · ".join(_feats(bill, player)),
        "total": signed(total),
        "look": gain_or_loss(total),
    }


def _feats(bill: Bill, player: int) -> Iterator[str]:
    hands = (item.current for item in bill.ledger.hands if item.current.moves_the_deal)
    if gains := [hand.figures[player] for hand in hands if player in hand.winners]:
        yield _("Hands won: %(count)s") % {"count": len(gains)}
        yield _("best %(points)s") % {"points": signed(max(gains))}
