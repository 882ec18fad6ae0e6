"""What a club's export must hold. Version 1 lacks the fields that have defaults."""

import json
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from calculator.club.founding import MOST_TABLES
from calculator.club.paper.dates import EARLIEST
from calculator.club.paper.reading import MOST_HANDS as MOST_ON_A_SHEET
from calculator.club.tournaments.schedule import MOST_HANDS, MOST_PLAYERS, MOST_ROUNDS
from calculator.ledger.entries import ID
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE, Json, read_paid, read_text
from calculator.table.exports.archive import Time
from calculator.table.exports.soundness import require
from rules.core.points import read_points, write_points
from rules.games import GAMES


def _game(id: str) -> str:
    return GAMES[id].id


def _storable(data: Json) -> Json:
    """No database holds half a character, and PostgreSQL holds no NUL."""
    require(b"\\u0000" not in json.dumps(exact(data), ensure_ascii=False).encode())
    return data


Data = Annotated[Json, AfterValidator(_storable)]
Name = Annotated[str, AfterValidator(lambda text: read_text(text, LONGEST_NAME))]
Note = Annotated[str, AfterValidator(lambda text: read_text(text, LONGEST_NOTE))]
Label = Annotated[str, Field(pattern=r"^[^\x00]*$")]  # as a sheet had it
Code = Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")]
Game = Annotated[str, AfterValidator(_game)]
Day = Annotated[date, Field(ge=EARLIEST, lt=date(3000, 1, 1))]
Figure = Annotated[Decimal, BeforeValidator(read_paid)]
Price = Annotated[str, AfterValidator(lambda text: text and write_points(read_points(text)))]


class ExportedPart(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)  # an idle server needs none


class ExportedMember(ExportedPart):
    id: int
    name: Name
    same_as: int | None = None
    is_a_guest: bool = False
    last_sat: Time | None = None


class ExportedTable(ExportedPart):
    number: int = Field(ge=1, le=MOST_TABLES)
    day: Day
    members: list[int | None]  # by player
    tournament: str | None = None
    round: int | None = None
    entrants: list[int] = []
    is_set_aside: bool = False
    table: Json


class ExportedHand(ExportedPart):
    day: Day
    table: Label
    variant: Game
    names: list[Name]
    written: list[Label] = []
    figures: list[Figure]
    record: Data | None
    is_a_night: bool = False
    mark: str = ""  # in version 1, and not read


class ExportedResult(BaseModel):
    """Its other sums are worked out again."""

    member: int
    total: Figure


class ExportedFee(ExportedPart):
    evening: Annotated[Code, Field(max_length=32)]
    day: Day
    amount: Annotated[Figure, Field(gt=0)]
    is_paid: bool


class ExportedSheet(ExportedPart):
    name: Label
    added_at: Time
    hands: list[ExportedHand] = Field(min_length=1, max_length=MOST_ON_A_SHEET)
    results: list[ExportedResult]
    mark: Code = ""
    members: dict[Name, int] | None = None
    answers: dict[Label, Name] = {}
    fees: list[ExportedFee] = []


class ExportedPenalty(ExportedPart):
    given_at: Time
    points: Annotated[Price, Field(min_length=1)]
    reason: Note


class ExportedEntrant(ExportedPart):
    member: int
    withdrawn: bool
    substitutes: dict[Annotated[str, Field(pattern="^[0-9]{1,2}$")], Name]
    penalties: list[ExportedPenalty]


class ExportedTournament(ExportedPart):
    id: str = Field(pattern=f"^{ID}$")
    name: Note
    made_at: Time
    variant: Game
    options: Data
    rounds: int = Field(ge=1, le=MOST_ROUNDS)
    hands: int = Field(ge=1, le=MOST_HANDS)
    seating: Literal["mixed", "by_standing"]
    seed: Name
    seeds: list[Name]
    entrants: list[ExportedEntrant] = Field(min_length=1, max_length=MOST_PLAYERS)


class ExportedClub(ExportedPart):
    suanhu_club: Literal[1, 2]
    name: Annotated[Name, Field(min_length=1)]
    founded_at: Time
    variant: Game
    rules: dict[Game, Data]
    hides_standings: bool
    usual_fee: Price = ""
    table_count: int = Field(ge=1, le=MOST_TABLES)
    members: list[ExportedMember]
    tables: list[ExportedTable]
    sheets: list[ExportedSheet]
    tournaments: list[ExportedTournament]
