"""The rules of 南县麻将, 恩施一痞二癞, 湖南碰胡 and any game that is a price list, in plain Python.

Only the names in `__all__` are public. `docs/record.md` describes them.
"""

from rules.core.record import Record
from rules.core.refusal import Refusal
from rules.core.settlement import Settlement
from rules.games import parse
from rules.pricing import settle
from rules.referee.causes import causes
from rules.referee.readings import readings
from rules.referee.waits import waits

__all__ = ["Record", "Refusal", "Settlement", "causes", "parse", "readings", "settle", "waits"]
