"""A ruling in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

import rules
from calculator.dispute.phrases import sentences, what_each_says, who_gives
from calculator.dispute.ruled_claim import RuledClaim, claim_from
from calculator.dispute.verdicts import VerdictView
from calculator.models import Ruling
from calculator.scoring.records.phrases import payments
from calculator.scoring.records.stored import from_stored
from calculator.scoring.wording import seated, words
from rules.core.messages import Seat
from rules.core.settlement import owed


def claim_of(ruling: Ruling) -> RuledClaim | None:
    return claim_from(ruling.claim) if ruling.claim else None


def who_ruled(referee: str) -> str:
    return referee or _("the referee")


def the_argument(ruling: Ruling) -> str:
    with seated(ruling.names):
        return what_each_says(ruling.sides or {})


def orders(ruling: Ruling) -> list[str]:
    """Who hands what to whom, apart from any penalty."""
    with seated(ruling.names):
        if claim := claim_of(ruling):
            return claim.remedy.payments if ruling.overrules else claim.payments
        if ruling.rest:
            return [who_gives(*payment) for payment in payments(from_stored(ruling.rest))]
        if ruling.sides and not ruling.overrules:
            payer, payee = (Seat(int(seat)) for seat in ruling.sides["between"].split("."))
            return [
                who_gives(payer, payee, owed(from_stored(ruling.settlement).lines, payer, payee))
            ]
    return []


def further_note(ruling: Ruling) -> str:
    """A hand that is set aside may have been paid for by seats that the claim leaves out."""
    claim = claim_of(ruling)
    if not ruling.overrules or ruling.claim is None:
        return ""
    notes = []
    if claim and _leaves_seats_out(claim):
        notes.append(_("If anyone else paid for it, that goes back to them too."))
    elif not claim:
        notes.append(
            _("Whatever anyone paid for the win goes back to them. What was laid is still paid.")
            if ruling.sets_paid
            else _("Whatever anyone paid for the overruled hand goes back to them.")
        )
    if ruling.penalty and orders(ruling):
        notes.append(_("The penalty is paid on top of this."))
    return sentences(notes)


def _leaves_seats_out(claim: RuledClaim) -> bool:
    return claim.remedy.paid.count(None) > 1


def ledger_note(ruling: Ruling, paid_at_once: bool) -> str:
    """Or a table that settles up at the end might pay twice."""
    if paid_at_once or not (ruling.claim or orders(ruling)):
        return ""
    if ruling.claim:
        return _("The ledger counts the whole hand, and not what was paid at the table.")
    return _("That is in the ledger, to be paid at the end.")


def sentence(ruling: Ruling) -> str:
    with seated(ruling.names):
        return sentences(_decided(ruling))


def _decided(ruling: Ruling) -> Iterator[str]:
    if ruling.outcome == Ruling.STANDS:
        yield _("The hand stands.")
    elif ruling.outcome == Ruling.VOID:
        yield _("The hand is void, and nobody pays.")
    elif failed := _failed(ruling):
        yield _("The win of %(seats)s does not stand.") % {"seats": words(failed)}
    if ruling.offender is not None:
        parts = {"seat": words(Seat(ruling.offender)), "points": ruling.penalty}
        yield _("%(seat)s pays each of the others %(points)s.") % parts
    if ruling.sets_paid:
        yield _("What was laid is paid too.")


def _failed(ruling: Ruling) -> tuple[Seat, ...]:
    if not ruling.rest or not ruling.record:
        return ()
    sound = {win.seat for win in from_stored(ruling.rest).wins}
    return tuple(Seat(x["seat"]) for x in ruling.record.get("wins", ()) if x["seat"] not in sound)


def view_of(ruling: Ruling) -> VerdictView | None:
    """As it was stored, never worked out again."""
    if ruling.record is None:
        return None
    stored = map(from_stored, (ruling.verdict, ruling.settlement))
    return VerdictView(rules.parse(ruling.record), *stored)
