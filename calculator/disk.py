"""Telling a disk with no room from other failures. This is imported without Django."""

import errno

# A quota, or a limit on a file's size, is the same to a user as a disk that is full.
_ERRNOS = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))
_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_TRUNCATE")


def is_out_of_room(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, says so."""
    if error is None:
        return False
    return (
        (isinstance(error, OSError) and error.errno in _ERRNOS)
        or getattr(error, "sqlite_errorname", "") in _SQLITE
        or getattr(error, "sqlstate", "") == "53100"  # PostgreSQL's disk_full
        or is_out_of_room(error.__cause__ or error.__context__)
    )
