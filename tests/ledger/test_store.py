"""The stored state is only a cache of the fold."""

from dataclasses import replace

import pytest

from calculator.ledger.fold import fold
from calculator.ledger.questions import Asked
from calculator.ledger.rights import Denied
from calculator.table.storage import store
from calculator.table.storage.reading import Ledger
from rules import Refusal
from tests.ledger.simulation import Evening, InMemory


class Stored:
    """The real store, which reads only some entries, beside a table that has them all."""

    def __init__(self, opening, venue):
        self.whole, self.venue = InMemory(opening, venue), venue
        self.row = store.open_table(opening)

    def carry_out(self, sender, command):
        outcomes = []
        for carry_out in (self.whole.carry_out, lambda *sent: store.carry_out(self.row, *sent)):
            try:
                carry_out(sender, command)
                outcomes.append(None)
            except (Asked, Denied, Refusal) as stopped:
                outcomes.append(stopped)
        in_memory, in_store = (stopped and (type(stopped), stopped.args) for stopped in outcomes)
        assert in_memory == in_store
        if outcomes[0]:
            raise outcomes[0]
        ledger = Ledger(self.row)
        stored = replace(ledger.state, entries=tuple(item.entry for item in ledger.items))
        assert [item.position for item in ledger.items] == list(range(stored.entry_count))
        assert stored == self.whole.state

    @property
    def state(self):
        return self.whole.state

    @property
    def folded(self):
        return fold(row.logged for row in self.row.log.order_by("number"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(n, marks=pytest.mark.slow) for n in range(10, 60))]
)
def test_the_store_keeps_what_the_whole_fold_has(db, monkeypatch, seed):
    evening = Evening(f"stored {seed}", Stored)
    monkeypatch.setattr(store, "venue_of", lambda *_: evening.table.venue)

    for _ in range(70):
        evening.step()
    evening.finish()

    assert evening.table.folded == evening.table.state
