"""The birds of a price list's hand, in whichever way its house tells them.

That is `hit`, how many hit each winner; or `b`, `b2` and so on, each bird's rank. A record whose
birds fit neither is entered again as `hits0` to `hits3`, each seat's count.
"""

from dataclasses import dataclass

from django import forms

from calculator.scoring.fields import choice_of
from calculator.scoring.hand.birds import NOT_DRAWN, bird_field, bird_fields, rank_buttons
from calculator.scoring.hand.form import Data, HandForm
from calculator.scoring.links import Fields
from rules.games.price_list.record import PriceListOptions, PriceListRecord
from rules.mahjong.birds import (
    BY_COUNT,
    FROM_THE_DEALER,
    MOST_HITS,
    hits_of,
    landing,
    landings_of,
    leader,
)

RANK_FIELDS = bird_fields(MOST_HITS)
SEAT_FIELDS = tuple(f"hits{seat}" for seat in range(4))
BIRD_FIELDS = ("hits", "hit", *RANK_FIELDS, *SEAT_FIELDS)


def bird_answers(record: PriceListRecord) -> Fields:
    """A hand that was saved with no birds had none."""
    options, seats = record.options, record.seats
    hits = record.hits or (0,) * seats
    if not options.plays("birds_land"):
        return []
    if options.birds_land == BY_COUNT:
        count = hits[record.wins[0].seat]
        if hits == hits_of([win.seat for win in record.wins] * count, seats):
            return [("hit", str(count))]
    elif sum(hits) <= len(RANK_FIELDS):
        origin = record.dealer if options.birds_land == FROM_THE_DEALER else leader(record)
        ranks = sorted(str((seat - origin) % seats + 1) for seat in landings_of(hits))
        return list(zip(RANK_FIELDS, ranks or [NOT_DRAWN], strict=False))
    return list(zip(SEAT_FIELDS, map(str, hits), strict=False))


@dataclass(frozen=True)
class Birds:
    form: HandForm
    options: PriceListOptions

    counts = range(MOST_HITS + 1)

    @property
    def are_asked(self) -> bool:
        return self.options.plays("birds_land")

    @property
    def by_count(self) -> bool:
        return self.options.birds_land == BY_COUNT

    @property
    def _seats(self) -> int:
        return self.form.house.seats

    @property
    def fields(self) -> dict[str, forms.Field]:
        """Only this house's way is read, so birds that were told in another are asked again."""
        if not self.are_asked:
            return {}
        fields: dict[str, forms.Field] = {
            name: forms.IntegerField(required=False, min_value=0, max_value=MOST_HITS)
            for name in SEAT_FIELDS[: self._seats]
        }
        if self.by_count:
            return fields | {"hit": choice_of({str(count): count for count in self.counts})}
        return fields | {name: bird_field(self._seats) for name in RANK_FIELDS}

    def _any_of(self, names: tuple[str, ...]) -> bool:
        return any(self.form.cleaned_data.get(name) is not None for name in names)

    @property
    def are_given(self) -> bool:
        return self._any_of(BIRD_FIELDS)

    def record(self, wins: list[Data]) -> Data:
        answers, seats = self.form.cleaned_data, self._seats
        if not self.are_given:
            return {}
        if self._any_of(SEAT_FIELDS):
            return {"hits": [answers[name] or 0 for name in SEAT_FIELDS[:seats]]}
        if self.by_count:
            return {"hits": hits_of([win["seat"] for win in wins] * answers["hit"], seats)}
        origin = wins[0]["from" if wins[1:] and "from" in wins[0] else "seat"]
        origin = answers["d"] if self.options.birds_land == FROM_THE_DEALER else origin
        ranks = filter(None, map(answers.get, RANK_FIELDS))
        return {"hits": hits_of((landing(rank, origin, seats) for rank in ranks), seats)}

    # For the page.

    @property
    def buttons(self) -> list[tuple[int, str]]:
        return rank_buttons(self._seats)

    @property
    def rows(self) -> list[tuple[forms.BoundField, str]]:
        """Each is on the page once the one before it is given, or if it or a later one is."""
        follows = ["v", *(f"{name}=1,2,3,4" for name in RANK_FIELDS)]
        return [
            (self.form[name], "|".join((follows[index], *RANK_FIELDS[index:])))
            for index, name in enumerate(RANK_FIELDS)
        ]

    @property
    def by_seat(self) -> list[tuple[int, forms.BoundField]]:
        return [(seat, self.form[SEAT_FIELDS[seat]]) for seat in self.form.seats]
