"""Every text that is marked for translation, and the catalogues that translate them."""

import ast
import io
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

PROJECT = Path(__file__).parent.parent
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None}


def python_files():
    return [p for top in ("calculator", "config", "rules") for p in (PROJECT / top).rglob("*.py")]


def message_ids(paths=None):
    """Each id given to `say`, with the parameters that every such call passes."""
    found = {}
    for path in paths or python_files():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                params = {keyword.arg for keyword in node.keywords}
                id = node.args[0].value
                found[id] = found.get(id, params) & params
    return found


def english_texts():
    """(context, text) for the pages and commands, whose English is written in place."""
    sources = [path.read_text("utf-8") for path in python_files()]
    sources += [templatize(p.read_text("utf-8")) for p in (PROJECT / "templates").rglob("*.html")]
    found = set()
    for source in sources:
        flat = "\n".join(line.strip() for line in source.splitlines())
        for _, text, _, context in extract("python", io.BytesIO(flat.encode()), KEYWORDS):
            found.add((context, text))
    return found


def catalogue(language):
    with (PROJECT / "calculator/locale" / language / "LC_MESSAGES/django.po").open("rb") as file:
        return {(x.context, x.id): x.string for x in read_po(file) if x.id and not x.fuzzy}
