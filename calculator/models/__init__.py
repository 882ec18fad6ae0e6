"""What is stored. Points are strings inside JSON, as SQLite would sum decimals as floats."""

from calculator.models.audit import Audit, AuditFile, AuditRow
from calculator.models.club import Club, Member, WallCode
from calculator.models.ledger import EntryRow, LogRow
from calculator.models.long_import import LongImport
from calculator.models.quota import Quota
from calculator.models.results import PaperFee, PaperSheet, Result, Sitting
from calculator.models.ruling import Ruling
from calculator.models.table import Table
from calculator.models.tournament import Entrant, Penalty, Tournament

__all__ = [
    "Audit",
    "AuditFile",
    "AuditRow",
    "Club",
    "Entrant",
    "EntryRow",
    "LogRow",
    "LongImport",
    "Member",
    "PaperFee",
    "PaperSheet",
    "Penalty",
    "Quota",
    "Result",
    "Ruling",
    "Sitting",
    "Table",
    "Tournament",
    "WallCode",
]
