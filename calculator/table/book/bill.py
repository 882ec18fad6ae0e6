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
        title = entries.title(self.ledger.table, (item.current.variant for item in hands))
        return title + " · " + _("Hands: %(count)s") % {"count": len(hands)}

    @property
    def ranked(self) -> list[tuple[str, Decimal]]:
        state = self.ledger.state
        present = ((state.players[player], state.total(player)) for player in state.present)
        return sorted(present, key=lambda player: -player[1])

    @property
    def sections(self) -> list[Section]:
        """All that follows the totals."""
        owed = list(map(self._line, self.ledger.state.transfers))
        reopened = entries.reopened_accounts(self.ledger.state)
        parts = [
            Section(_("Already settled"), list(self._settled())),
            Section(_("To square up"), owed or [BillLine(_("Everyone is square."))]),
            Section(_("Changed after settling up"), list(map(BillLine, reopened))),
            Section(_("Still in dispute"), list(self._disputes())),
        ]
        return [section for section in parts if section.lines]

    def _line(self, transfer: Transfer) -> BillLine:
        return BillLine(entries.who_pays(self.ledger.state, transfer), transfer.amount)

    def _settled(self) -> Iterator[BillLine]:
        if count := sum(item.current.paid_at_once for item in self.ledger.hands):
            yield BillLine(_("Hands paid on the spot: %(count)s") % {"count": count})
        for item in self.ledger.items:
            if item.current.kind == Kind.PAYMENT:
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
        lines = [self.title]
        lines += [f"{name} {signed(total, '-')}" for name, total in self.ranked]
        for section in self.sections:
            lines.append(_("%(heading)s:") % {"heading": section.heading})
            lines += [
                f"{text} {words(amount)}" if amount else text for text, amount in section.lines
            ]
        return [*lines, self.link_caption, self.link]
