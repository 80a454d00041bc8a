"""The high-score database. Every call blocks, so the server reaches it through `scores.Scores`.

A connection lasts one call and uses SQLite's rollback journal, not WAL. So the scores are one file
that several servers can share and a host can copy, and a full disk does not stop reading.
"""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final, NamedTuple

from pacnet_server.room.rankings import TOP
from pacnet_server.storage.data_dir import using
from pacnet_shared.errors import PacnetError
from pacnet_shared.text import clean_name

FILE_NAME: Final = "scores.db"
# Anyone can open more boards, so a server holds only those that were used last.
BOARDS_IN_MEMORY: Final = 2000

_VERSION: Final = 1
_SCHEMA: Final = (
    """CREATE TABLE scores (
        id INTEGER PRIMARY KEY,
        board TEXT NOT NULL,
        name TEXT NOT NULL,
        points INTEGER NOT NULL,
        level INTEGER NOT NULL,
        replay TEXT,
        played_at TEXT NOT NULL
    )""",
    "CREATE INDEX ranking ON scores (board, points DESC, id)",
    f"PRAGMA user_version = {_VERSION}",
)
# Hops along the index from one board to the next, so the cost does not grow with a board's length.
_EVERY_BOARD: Final = """
    SELECT min(board) FROM scores
    UNION ALL
    SELECT (SELECT min(board) FROM scores WHERE board > title) FROM boards WHERE title NOT NULL
"""
# Without the hint, SQLite walks the whole index by board rather than the few newest rows.
_CHANGED_BOARDS: Final = f"""
    SELECT board FROM (
        SELECT board, max(id) AS newest FROM scores NOT INDEXED WHERE id > ? GROUP BY board
        ORDER BY newest DESC LIMIT {BOARDS_IN_MEMORY}
    )
"""
_LEADERS: Final = f"""
    WITH RECURSIVE boards (title) AS ({{boards}})
    SELECT board, name, points, level, replay, played_at FROM boards JOIN scores ON id IN (
        SELECT id FROM scores WHERE board = title ORDER BY points DESC, id LIMIT {TOP}
    )
    ORDER BY board, points DESC, id
"""


class Score(NamedTuple):
    board: str
    name: str
    points: int
    level: int
    replay: str | None
    played_at: str


Leaders = dict[str, list[Score]]


class Locked(PacnetError):
    """Another program holds the file. Trying again may work."""


class Damaged(PacnetError):
    """Trying again will not work."""


def read_leaders(path: Path, wait_s: float) -> Leaders:
    """The top of every board. Creates nothing."""
    with _explained(path):
        if not path.exists():
            return {}
        with _connect(path, wait_s) as db:
            return _leaders(db, _EVERY_BOARD) if _has_schema(db, path) else {}


def read_changes(
    path: Path, after_id: int, boards: Iterable[str], wait_s: float
) -> tuple[int, Leaders]:
    """The newest score's id, and the top of `boards` and of each board with a newer score."""
    with _explained(path):
        if not path.exists():
            return 0, {}
        with _connect(path, wait_s) as db:
            if not _has_schema(db, path):
                return 0, {}
            (newest_id,) = db.execute("SELECT coalesce(max(id), 0) FROM scores").fetchone()
            # Ids begin again in a file that has replaced a damaged one.
            leaders = _leaders(db, _CHANGED_BOARDS, after_id if after_id <= newest_id else 0)
            for board in boards:
                leaders |= _leaders(db, "SELECT ?", board)
            return newest_id, leaders


def add(path: Path, scores: Sequence[Score], wait_s: float) -> list[int]:
    """Commit all of `scores` or none. Returns their ranks."""
    with _explained(path), _connect(path, wait_s) as db:
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("BEGIN IMMEDIATE")
        if not _has_schema(db, path):
            for statement in _SCHEMA:
                db.execute(statement)
        insert = "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        ids = [db.execute(insert, score).lastrowid for score in scores]
        ranks = [_rank(db, score, row_id) for score, row_id in zip(scores, ids, strict=True)]
        db.execute("COMMIT")
        return ranks


def rename(path: Path, board: str, name: str, points: int, new_name: str, wait_s: float) -> None:
    """The newest such score."""
    newest = "SELECT max(id) FROM scores WHERE board = ? AND points = ? AND name = ?"
    with _explained(path), _connect(path, wait_s) as db:
        query = f"UPDATE scores SET name = ? WHERE id = ({newest})"
        db.execute(query, (new_name, board, points, name))


def _rank(db: sqlite3.Connection, score: Score, row_id: int | None) -> int:
    """Of equal scores, the earlier ranks higher."""
    query = "SELECT count(*) FROM scores WHERE board = ? AND points >= ? AND (points > ? OR id < ?)"
    ahead: int = db.execute(query, (score.board, score.points, score.points, row_id)).fetchone()[0]
    return ahead + 1


def _leaders(db: sqlite3.Connection, boards: str, *values: str | int) -> Leaders:
    leaders: Leaders = {}
    for board, name, points, level, replay, played_at in db.execute(
        _LEADERS.format(boards=boards), values
    ):
        # SQLite lets any column hold anything, and a host may have edited the file.
        if type(points) is type(level) is int and points >= 0 and level >= 0:
            score = Score(str(board), clean_name(str(name)), points, level, replay, str(played_at))
            leaders.setdefault(score.board, []).append(score)
    return leaders


def _has_schema(db: sqlite3.Connection, path: Path) -> bool:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version not in (0, _VERSION):
        raise PacnetError(f"{path} is from a newer pacnet: upgrade, or use another --data-dir")
    return bool(version)


def _connect(path: Path, wait_s: float) -> contextlib.closing[sqlite3.Connection]:
    db = sqlite3.connect(path, timeout=wait_s, isolation_level=None)
    db.text_factory = lambda data: data.decode(errors="replace")
    return contextlib.closing(db)


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        with using(path):
            yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise Locked(f"{path} is locked: close the program that has it open") from None
        # With our fixed queries, a plain error means that the tables are not ours.
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise Damaged(f"{path} is damaged ({error}): restore a copy of it") from None
        raise PacnetError(f"cannot use {path} ({error}): check the disk and its owner") from None
