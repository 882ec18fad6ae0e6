"""The row that adds an event to an entry when JavaScript is off."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _

from calculator.scoring.fields import TilesField, choice_of
from calculator.scoring.hand.events import EnteredEvent
from calculator.scoring.hand.form import HandForm
from calculator.scoring.links import Fields
from calculator.scoring.wording import words
from rules.core.messages import say


class AddEventForm(forms.Form):
    prefix = "add"

    def __init__(self, hand_form: HandForm) -> None:
        super().__init__(hand_form.query)
        self.hand_form, self.game = hand_form, hand_form.game
        self.events = list(hand_form.events)
        self.fields |= {
            "seat": choice_of(hand_form.seat_choices),
            "type": choice_of({id: id for id in self.game.events}),
            "feeder": choice_of(hand_form.seat_choices),
            "tiles": TilesField(self.game.deck),
            "on": choice_of({str(index): index for index in range(len(self.events))}),
            "bird": choice_of(hand_form.seat_choices),
            "bird2": choice_of(hand_form.seat_choices),
        }

    def clean(self) -> None:
        if self.errors or not self.has_changed():
            return
        seat, type, feeder, tiles, on, *dice = (self.cleaned_data[name] for name in self.fields)
        if type and self.game.events[type].grows:
            self._grow(seat, type, feeder, on)
        elif type is None or seat is None:
            self.add_error(None, _("To add a set or a kong, choose whose it is and what it is."))
        else:
            birds = [die for die in dice if die is not None] if self.game.events[type].hits else []
            self._add(EnteredEvent(seat, type, feeder, tiles, birds=tuple(sorted(birds))))

    def _add(self, event: EnteredEvent) -> None:
        if event.tiles and not event.is_named(self.game):
            name = self.game.events[event.type].name
            self.add_error("tiles", words(say("format.set_of_three", name=name)))
        self.events.append(event)

    def _grow(self, seat: int | None, type: str, feeder: int | None, on: int | None) -> None:
        if on is None or self.events[on].fourth or seat not in (None, self.events[on].seat):
            self.add_error("on", _("Choose the player's own set that the fourth card joins."))
        else:
            base = self.events[on]
            self.events[on] = replace(base, fourth=EnteredEvent(base.seat, type, feeder))

    @property
    def dice(self) -> list[forms.BoundField]:
        return [self["bird"], self["bird2"]]

    @property
    def hand_fields(self) -> Fields:
        """The entry with the new event in it."""
        others = [field for field in self.hand_form.hand_fields if field[0] != "e"]
        return others + [("e", event.token) for event in self.events]
