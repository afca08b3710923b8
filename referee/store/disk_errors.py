"""Failures of the disk or the database server, in words that say what to do."""

import errno
import sqlite3

from sqlalchemy import exc

ERRORS = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError)

FULL = "The server's disk is full. Free some space on it."
READ_ONLY = "The server's disk is read-only. Make its data folder writable."
FAILING = "The server cannot use its disk, which may be full, read-only or unplugged."
DAMAGED = "The database is damaged. Stop the server and run `referee repair`."
BUSY = "The database is busy with a long job. Try again in a moment."
AWAY = "The server cannot reach its database."
NOT_OWNER = (
    "The PostgreSQL user lacks rights in this database. "
    "As its administrator, run: ALTER DATABASE name OWNER TO user"
)

_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_CANTOPEN: FAILING,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: BUSY,
}
_POSTGRES = {"53100": FULL, "25006": READ_ONLY, "58030": FAILING, "55P03": BUSY, "42501": NOT_OWNER}
_SYSTEM = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: READ_ONLY, errno.EIO: FAILING}


def explain(error: BaseException) -> str | None:
    """None if the fault is the program's own."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(cause, OSError):
        return _SYSTEM.get(cause.errno or 0)
    if isinstance(cause, exc.TimeoutError):
        return BUSY
    otherwise = AWAY if isinstance(error, exc.OperationalError) else None
    return _POSTGRES.get(getattr(cause, "sqlstate", ""), otherwise)
