"""The bill. Its text, its picture and its worksheet are all made from these sections."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.ledger.entries import Kind
from calculator.scoring.wording import signed, words
from calculator.table.phrases import entries, trail
from calculator.table.storage.reading import Ledger
from rules.core.transfers import Transfer


class BillLine(NamedTuple):
    text: str
    amount: Decimal | None = None
    tick: str = ""  # once it has been handed over

    @property
    def in_words(self) -> str:
        return " ".join(filter(None, (self.text, words(self.amount or ""), self.tick)))


class Section(NamedTuple):
    heading: str
    lines: list[BillLine]


@dataclass(frozen=True)
class Bill:
    ledger: Ledger
    link: str  # the watching link

    @property
    def title(self) -> str:
        hands = self.ledger.hands
        title = entries.title(self.ledger.table, (item.current for item in hands))
        return title + " · " + _("Hands: %(count)s") % {"count": len(hands)}

    @property
    def ranked(self) -> list[int]:
        state = self.ledger.state
        return sorted(state.present, key=lambda player: -state.total(player))

    @property
    def sections(self) -> list[Section]:
        """All that follows the totals."""
        state = self.ledger.state
        owed = [self._line(due.transfer, "✓" if due.entry else "") for due in state.dues]
        reopened = entries.reopened_accounts(state)
        fee = _("The table’s fee is %(amount)s") % {"amount": words(state.fee.amount)}
        parts = [
            Section(_("Already settled"), list(self._settled())),
            Section(_("To square up"), owed or [BillLine(_("Everyone is square."))]),
            Section(fee, list(map(BillLine, entries.fee_shares(state)))),
            Section(_("Changed after settling up"), list(map(BillLine, reopened))),
            Section(_("Still in dispute"), list(self._disputes())),
        ]
        return [section for section in parts if section.lines]

    def _line(self, transfer: Transfer, tick: str = "") -> BillLine:
        return BillLine(entries.who_pays(self.ledger.state, transfer), transfer.amount, tick)

    def _settled(self) -> Iterator[BillLine]:
        if count := sum(item.current.paid_at_once for item in self.ledger.hands):
            yield BillLine(_("Hands paid on the spot: %(count)s") % {"count": count})
        ticked = {due.entry for due in self.ledger.state.handed_over}
        for item in self.ledger.items:
            if item.current.kind == Kind.PAYMENT and item.id not in ticked:
                yield from map(self._line, entries.paid_in(item.current))

    def _disputes(self) -> Iterator[BillLine]:
        for item in self.ledger.items:
            if item.entry.dispute:
                said = (trail.dispute_text(item.number), item.entry.dispute.note)
                yield BillLine(" · ".join(filter(None, said)))

    @property
    def link_caption(self) -> str:
        return _("Every hand, to read:")

    @property
    def text_lines(self) -> list[str]:
        lines, state = [self.title], self.ledger.state
        lines += [f"{state.players[x]} {signed(state.total(x), '-')}" for x in self.ranked]
        for section in self.sections:
            lines.append(_("%(heading)s:") % {"heading": section.heading})
            lines += [line.in_words for line in section.lines]
        return [*lines, self.link_caption, self.link]
