"""The player's guide, from the Markdown that the docs hold."""

import re
from typing import NamedTuple

from django.conf import settings
from markdown import Markdown
from markdown.extensions.toc import TocExtension, slugify_unicode


class Guide(NamedTuple):
    html: str
    sections: list[tuple[str, str]]  # each one's anchor and title


def read_guide() -> Guide:
    """Less its title, which is the page's."""
    _title, _, text = settings.GUIDE.read_text("utf-8").partition("\n")
    reader = Markdown(extensions=[TocExtension(slugify=slugify_unicode)])
    # A browser shows a line break in Chinese as a space.
    html = re.sub(r"(?<=[^\x00-\x7f])\n *", "", reader.convert(text))
    return Guide(html, re.findall(r'<h2 id="([^"]+)">([^<]+)', html))
