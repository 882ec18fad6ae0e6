"""What is stored. Points are strings inside JSON, as SQLite would sum decimals as floats."""

from calculator.models.audit import Audit, AuditFile, AuditRow
from calculator.models.club import Club, Member, WallCode
from calculator.models.delivery import Delivery
from calculator.models.ledger import Entry, Revision
from calculator.models.play import PlayEvent
from calculator.models.quota import Quota
from calculator.models.results import PaperSheet, Result, Sitting
from calculator.models.ruling import Ruling
from calculator.models.table import Table
from calculator.models.tournament import Entrant, Penalty, Tournament
from calculator.models.trail import TrailNote

__all__ = [
    "Audit",
    "AuditFile",
    "AuditRow",
    "Club",
    "Delivery",
    "Entrant",
    "Entry",
    "Member",
    "PaperSheet",
    "Penalty",
    "PlayEvent",
    "Quota",
    "Result",
    "Revision",
    "Ruling",
    "Sitting",
    "Table",
    "Tournament",
    "TrailNote",
    "WallCode",
]
