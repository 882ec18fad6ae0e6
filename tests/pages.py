"""Reading a page as a user would, without a browser."""

from collections import defaultdict
from html.parser import HTMLParser

from calculator.scoring.games import FORMS
from rules.games import GAMES

EXAMPLES = {id: form.example_of(GAMES[id]) for id, form in FORMS.items()}
EVERY_PAGE = [
    *(f"/{id}/?v=1&{hand}" for id, hand in EXAMPLES.items()),
    *(
        f"/{id}/{page}"
        for id in FORMS
        for page in (
            "?v=1",
            "house/",
            "rules/",
            "dispute/",
            "dispute/?about=foul",
            "prices/?v=1",
            "slip/",
        )
    ),
    *(f"/{id}/dispute/?v=1&{hand}&paid0=1&asks=1&offers=2" for id, hand in EXAMPLES.items()),
    "/enshi/dispute/?v=1&w=0&by=1&p=1m&t=2345m46p78s99s&x=6s&e=0.pung.7m",
    "/penghu/dispute/?v=1&d=1&w=0&by=self&t=12345678x123789d&x=0d",
    "/enshi/house/?v=1&ask=1",
    "/enshi/house/?v=1&cap=0&values.flush=7&hard_twice=1",
    "/enshi/?v=1&m=tiles&w=0&by=1&p=1m&t=2345m46p78s99s&e=0.pung.7m",
    "/nanxian/?v=1&w=0&by=1&rob=1&h=plain",
    "/penghu/?v=1&streak_rule=add&d=0&w=0&k=-1",
    "/nanxian/house/?v=1&side_stakes=1&extra1=A&extra1.figure=2&payment1=B&share_cap=8",
    "/enshi/?v=1&side_stakes=1&payment1=B&payment1.figure=8&s0=2&pay=B:1.house.2",
    "/nowhere/",
    "/start/",
    "/no-signal/",
    "/tables/new/?switch=enshi",
    "/tables/new/?switch=changsha",
    "/hongzhong/house/?v=1&ask=1",
    "/own/house/?v=1&title=A&big1=B&big1.price=x&big2=C&big2.price=4&big2.with=3",
    "/changsha/?v=1&d=0&w=1&by=2&more=1&also=3&h=plain&h3=plain&hits0=1&e=2.opening_win@01",
]
VOID = {"input", "meta", "link", "img", "br"}


class Page(HTMLParser):
    """`text[id]` is the text inside the element with that id; `tags` has every start tag."""

    def __init__(self, response):
        super().__init__()
        self.response, self.tags, self.words = response, [], ""
        self.text, self._open = defaultdict(str), []
        self._hand, self._evening = [], []
        self.feed(response.content.decode().replace("<wbr>", ""))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        self.words += "".join(f" {attrs[x]} " for x in ("aria-label", "alt") if x in attrs)
        if tag not in VOID:
            self._open.append((tag, attrs.get("id"), attrs.get("class", "")))

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self._open.pop()[0] == tag

    def handle_data(self, data):
        if data.strip() and all(tag != "script" for tag, _, _ in self._open):
            self.words += f" {data}"
            for _tag, id, _classes in self._open:
                self.text[id] = f"{self.text[id]} {data.strip()}".strip()
            self._note_a_figure(data.strip().replace("−", "-"))

    def _note_a_figure(self, figure):
        tag, _id, classes = self._open[-1]
        within = {id for _tag, id, _classes in self._open}
        if tag == "dd" and "strip" in within:
            self._hand.append(figure)
        if "total" in classes.split() and "players" in within:
            self._evening.append(figure)

    @property
    def totals(self):
        """The hand's, at the foot. On a page with no hand, the evening's."""
        return " ".join(self._hand) or self.evening

    @property
    def evening(self):
        return " ".join(self._evening)

    def find(self, tag, **wanted):
        return [
            attrs for name, attrs in self.tags if name == tag and wanted.items() <= attrs.items()
        ]

    def values(self, name):
        """What the form would send under this name."""
        inputs = self.find("input", name=name)
        return [
            x["value"]
            for x in inputs
            if "checked" in x or x.get("type") not in ("radio", "checkbox")
        ]

    def link(self, containing):
        return next(x["href"] for x in self.find("a") if containing in x["href"])
