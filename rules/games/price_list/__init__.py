"""The games that are a price list: one set of rules, and a file of defaults for each game."""

import tomllib
from decimal import Decimal
from pathlib import Path

from pydantic import Field

from rules.core.features import OwnField, PriceList
from rules.core.game import BadDeclaration, Game
from rules.core.messages import Message, say
from rules.core.parsing import read_record
from rules.core.parts import Part
from rules.core.tiles import MAHJONG
from rules.games.price_list.book import ALSO_CALLED, CLAUSES, EVENTS, HANDS, PRESETS, PRICED
from rules.games.price_list.examples import examples_in
from rules.games.price_list.judging import REFEREE
from rules.games.price_list.primer import primer_with
from rules.games.price_list.record import PriceListOptions, format_faults, models_with
from rules.games.price_list.score import score
from rules.mahjong.birds import HITS
from rules.mahjong.ways import WAYS

FOLDER = Path(__file__).parent / "lists"
PRICE_LIST = PriceList(OwnField("title"), OwnField("hands"), examples_in)


class Words(Part):
    """A game's file holds its own words, so that adding one touches no catalogue."""

    zh: str
    en: str

    @property
    def message(self) -> Message:
        return say("price_list.words", zh=self.zh, en=self.en)


class GameFile(Part):
    place: int  # among the others, on the first page and in menus
    name: Words
    options: PriceListOptions = Field(default_factory=PriceListOptions)
    also_called: dict[str, str] = Field(default_factory=dict)
    meanings: dict[str, Words] = Field(default_factory=dict)  # of its big hands, for the glossary


def price_list_games() -> list[Game]:
    """A file's name is its game's id."""
    files = {path.stem: _read(path) for path in sorted(FOLDER.glob("*.toml"))}
    return [_game(id, files[id]) for id in sorted(files, key=lambda id: files[id].place)]


def _read(path: Path) -> GameFile:
    try:
        return GameFile.model_validate(tomllib.loads(path.read_text("utf-8"), parse_float=Decimal))
    except ValueError as error:
        raise BadDeclaration(f"{path.name}: {error}") from error


def _game(id: str, file: GameFile) -> Game:
    options, record = models_with(file.options)
    game = Game(
        id=id,
        name=file.name.message,
        deck=MAHJONG,
        record=record,
        options=options,
        events=EVENTS,
        ways=WAYS,
        hands=HANDS,
        hands_stack=True,
        also_called=ALSO_CALLED | file.also_called,
        prices=PRICED,
        clauses=CLAUSES,
        examples=examples_in(options()),
        primer=primer_with({name: words.message for name, words in file.meanings.items()}),
        who_pays="L6",
        format_faults=format_faults,
        score=score,
        relevant_options=lambda record, win: {},
        referee=REFEREE,
        takes_tiles=False,
        price_list=PRICE_LIST,
        columns=(HITS,),
        dealer_matters=True,
        often_set=("title", "share_cap", "birds_land", "discard_wins"),
        presets=PRESETS,
    )
    # A file's list is held to the same rules as a house's.
    read_record({"variant": id, "options": file.options.given()}, {id: game})
    return game
