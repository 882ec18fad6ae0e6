"""The rules of 南县麻将, 恩施一痞二癞 and 湖南碰胡, in plain Python.

Only the names in `__all__` are public. `docs/record.md` describes them.
"""

from rules.claims import causes
from rules.disputed import readings
from rules.games import settle
from rules.parsing import parse
from rules.record import Record
from rules.refusal import Refusal
from rules.settlement import Settlement
from rules.waiting import waits

__all__ = ["Record", "Refusal", "Settlement", "causes", "parse", "readings", "settle", "waits"]
