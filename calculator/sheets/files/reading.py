"""Which kind of file this is, and why it cannot be read."""

from io import BytesIO
from zipfile import ZipFile

from calculator.scoring.records.decoding import to_text
from calculator.sheets.files import delimited, ods
from calculator.sheets.files.keeping import TOO_LARGE, Keeper
from calculator.sheets.limits import LARGEST_FILE, LARGEST_UNPACKED, MEGABYTE
from calculator.sheets.worksheet import Worksheet
from rules.core.messages import Unreadable, say

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TOO_HEAVY = say("sheet.too_heavy", megabytes=LARGEST_FILE // MEGABYTE)


def read_file(content: bytes) -> list[Worksheet]:
    """Raises `Unreadable`."""
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_HEAVY)
    if content.startswith((ZIP, OLD_EXCEL)):
        return _workbook(content)
    if (text := to_text(content)) is None:
        raise Unreadable(say("sheet.not_a_sheet"))
    return [Keeper().text(delimited.rows_in(text))]


def _workbook(content: bytes) -> list[Worksheet]:
    # Imported here, as the libraries behind them would add to the memory of every idle worker.
    from calculator.sheets.files import xls, xlsx

    try:
        if content.startswith(OLD_EXCEL):
            return xls.read(content)
        archive = ZipFile(BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise Unreadable(TOO_LARGE)
        return ods.read(archive) if ods.CONTENT in archive.namelist() else xlsx.read(content)
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable(TOO_LARGE) from None
    except Exception:  # the readers raise whatever a damaged file happens to cause
        raise Unreadable(say("sheet.damaged")) from None
