"""The bill. Its text, its picture and its worksheet are all made from these sections."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.models import Revision
from calculator.scoring.wording import signed, words
from calculator.table import phrases
from calculator.table.ledger import Item, Ledger, transfers_of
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
        records = filter(None, (_record_in(item) for item in hands))
        title = phrases.title(self.ledger.table, (record["variant"] for record in records))
        return title + " · " + _("Hands: %(count)s") % {"count": len(hands)}

    @property
    def sections(self) -> list[Section]:
        """All that follows the totals."""
        owed = list(map(self._line, transfers_of(self.ledger.table)))
        parts = [
            Section(_("Already settled"), list(self._settled())),
            Section(_("To square up"), owed or [BillLine(_("Everyone is square."))]),
            Section(_("Still in dispute"), list(self._disputes())),
        ]
        return [section for section in parts if section.lines]

    def _line(self, transfer: Transfer) -> BillLine:
        return BillLine(phrases.who_pays(self.ledger.table, transfer), transfer.amount)

    def _settled(self) -> Iterator[BillLine]:
        if count := sum(item.entry.paid_at_once for item in self.ledger.hands):
            yield BillLine(_("Hands paid on the spot: %(count)s") % {"count": count})
        for item in self.ledger.items:
            if item.current.kind == Revision.PAYMENT:
                yield from map(self._line, phrases.paid_in(item.current))

    def _disputes(self) -> Iterator[BillLine]:
        for item in self.ledger.items:
            if item.entry.disputed:
                said = (phrases.dispute_text(item), item.entry.dispute)
                yield BillLine(" · ".join(filter(None, said)))

    @property
    def link_caption(self) -> str:
        return _("Every hand, to read:")

    @property
    def text_lines(self) -> list[str]:
        lines = [self.title]
        lines += [f"{name} {signed(total, '-')}" for name, total in self.ledger.ranked]
        for section in self.sections:
            lines.append(_("%(heading)s:") % {"heading": section.heading})
            lines += [
                f"{text} {words(amount)}" if amount else text for text, amount in section.lines
            ]
        return [*lines, self.link_caption, self.link]


def _record_in(item: Item) -> dict[str, str] | None:
    record: dict[str, str] | None = item.current.hand_record or item.contested.record
    return record
