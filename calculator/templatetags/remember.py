"""Tags that render a piece of a page once and keep it, and one that looks a template up once.

Hands differ, but their payments, steps and groups of tiles come again and again, and rendering
them is most of what a tap costs. A piece is kept by the values that its tag names, the language
and the players' names, and so may use only what follows from those. Keys compare with `==`, so
one place must not take both a seat and a number.

    {% remember a b %}…{% endremember %}
    {% each x in xs a b %}…{% endeach %}
    {% fixed a b %}…{% endfixed %}          names no seat, and so is shared by all tables
"""

from django import template
from django.template.base import Parser, Token
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from calculator.scoring.wording import seated_names

MOST_KEPT = 4000  # for each place in a template

register = template.Library()


def _voice(context: template.Context) -> tuple[object, ...]:
    """The language and the names, which are the same all through a page."""
    known = vars(context)
    return known.get("voice") or known.setdefault("voice", (get_language(), seated_names()))  # type: ignore[no-any-return]


class Remember(template.Node):
    def __init__(self, parser: Parser, values: list[str], end: str) -> None:
        self.values = list(map(parser.compile_filter, values))
        self.nodelist = parser.parse((end,))
        self.kept: dict[object, str] = {}
        parser.delete_first_token()

    def render(self, context: template.Context) -> str:
        key = self.key(context)
        return self.kept.get(key) or self.keep(key, context)

    def key(self, context: template.Context) -> tuple[object, ...]:
        return _voice(context), *[value.resolve(context) for value in self.values]

    def keep(self, key: object, context: template.Context) -> str:
        if len(self.kept) >= MOST_KEPT:
            self.kept.clear()
        html = self.kept[key] = self.nodelist.render(context)
        return html


class Fixed(Remember):
    def key(self, context: template.Context) -> tuple[object, ...]:
        return _voice(context)[0], *[value.resolve(context) for value in self.values]


class Each(Remember):
    def __init__(self, parser: Parser, name: str, items: str, values: list[str]) -> None:
        self.name, self.items = name, parser.compile_filter(items)
        super().__init__(parser, values, "endeach")

    def render(self, context: template.Context) -> str:
        key, pieces = self.key(context), []
        for item in self.items.resolve(context):
            if not (html := self.kept.get((item, key))):
                with context.push({self.name: item}):
                    html = self.keep((item, key), context)
            pieces.append(html)
        return SafeString("".join(pieces))


@register.tag
def remember(parser: Parser, token: Token) -> Remember:
    return Remember(parser, token.split_contents()[1:], "endremember")


@register.tag
def fixed(parser: Parser, token: Token) -> Fixed:
    return Fixed(parser, token.split_contents()[1:], "endfixed")


@register.tag
def each(parser: Parser, token: Token) -> Each:
    _, name, _, items, *values = token.split_contents()
    return Each(parser, name, items, values)


class Inline(template.Node):
    def __init__(self, name: str) -> None:
        self.nodelist = template.Engine.get_default().get_template(name).nodelist

    def render(self, context: template.Context) -> str:
        return self.nodelist.render(context)


@register.tag
def inline(parser: Parser, token: Token) -> Inline:
    """`{% include %}`, but looked up once and not for every answer."""
    _, name = token.split_contents()
    return Inline(name.strip('"'))
