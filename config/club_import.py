"""`suanhu import-club`, for an export that is too large to upload."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.web.language import add_language_argument
from config import database
from config.startup import data_opened, end_if_the_data_is_lost
from rules import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a club's export")
    add_language_argument(parser)


def import_club(file: Path, lang: str) -> None:
    with data_opened(lang):
        # These need Django to have been set up.
        from calculator.club.exports import importing
        from calculator.models.keys import new_key
        from calculator.scoring.wording import first_words

        try:
            content = file.read_bytes()
        except OSError as error:
            sys.exit(
                _("Cannot read %(file)s (%(error)s).") % {"file": file, "error": error.strerror}
            )
        end_if_the_data_is_lost()
        database.migrate()
        try:
            club = importing.import_club(content, new_key())
        except Refusal as refusal:
            sys.exit(first_words(refusal))
        url = settings.PUBLIC_URL + reverse("club", args=[club.key])
        print(_("The owner’s link: %(url)s") % {"url": url})
