from calculator.scoring.fields import choice_of, flag
from calculator.scoring.hand.form import HandForm, Unanswered, ticked
from tests.small_game.rules import HANDS


class SmallForm(HandForm):
    page = "small.html"
    example = "d=0&w=1&by=self&h=big&f=2"

    def own_fields(self):
        return {
            "h": choice_of({id: id for id in HANDS}),
            "f": choice_of({str(count): count for count in range(9)}),
            "b": choice_of({str(seat): {"seat": seat} for seat in range(self.house.seats)}),
            "soft": flag(),
        }

    def flags(self):
        return {"flowers": self.cleaned_data["f"] or 0, "soft": self.cleaned_data["soft"]}

    def named_win(self):
        if not self.cleaned_data["h"]:
            raise Unanswered("什么牌？")
        return {"declared": [self.cleaned_data["h"]]}

    def won(self, win):
        return {"wins": [win], "birds": list(filter(None, [self.cleaned_data["b"]]))}

    @classmethod
    def own_answers(cls, record, settlement):
        fields = [("b", str(bird.lands_on(record.dealer, record.seats))) for bird in record.birds]
        for win in record.wins:
            fields += [("f", str(win.flowers)), *ticked(soft=win.soft)]
            fields += [("h", id) for id in win.declared or ()]
        return fields
