"""Who came where. The screens and the server both take their results from here."""

from collections.abc import Iterable
from typing import NamedTuple


class Standing(NamedTuple):
    # From 1. Equal results share a place, and the next place allows for them.
    place: int
    # COMPUTER for a Pac-Man that no person holds.
    player_id: int
    # The seat that they last played in this game, or NO_SEAT.
    seat: int
    points: int
    # Rounds won, which count before points.
    wins: int = 0


def placed(entries: Iterable[Standing]) -> list[Standing]:
    """Best first, each with its place filled in."""
    standings: list[Standing] = []
    for place, entry in enumerate(sorted(entries, key=_result, reverse=True), 1):
        is_tied = place > 1 and _result(entry) == _result(standings[-1])
        standings.append(entry._replace(place=standings[-1].place if is_tied else place))
    return standings


def _result(entry: Standing) -> tuple[int, int]:
    return entry.wins, entry.points
