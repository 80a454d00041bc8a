"""The table that the arena prints."""

import statistics
from collections.abc import Callable
from typing import Final, NamedTuple

from pacnet_client.commands.arena.games import FORFEIT, Game


class Column(NamedTuple):
    title: str
    figure: Callable[[list[Game]], float]
    spelling: str = ",.0f"


def _count(title: str, ending: str) -> Column:
    return Column(title, lambda games: sum(game.ending == ending for game in games))


def _pacman_mean(games: list[Game]) -> float:
    return statistics.mean([game.pacman_score for game in games if game.ending != FORFEIT] or [0])


_MEAN: Final = Column("mean score", lambda games: statistics.mean(game.score for game in games))
_BEST: Final = Column("best score", lambda games: max(game.score for game in games))
_LEVEL: Final = Column("median level", lambda games: statistics.median(g.level for g in games), "g")
_PACMAN: Final = Column("Pac-Man's mean", _pacman_mean)
_WINS: Final = _count("wins", "won")
_STALLS: Final = _count("stalls", "stalled")
_FORFEITS: Final = _count("forfeits", FORFEIT)


class Table(NamedTuple):
    columns: tuple[Column, ...]
    # What places are decided by, in turn: 1 where less is better, and -1 where more is.
    order: tuple[tuple[Column, int], ...]


FOR_PACMEN: Final = Table((_MEAN, _BEST, _LEVEL, _STALLS, _FORFEITS), ((_MEAN, -1),))
# A ghost's own points say little: Pac-Man loses as many lives to a poor ghost, only later.
FOR_GHOSTS: Final = Table(
    (_PACMAN, _MEAN, _LEVEL, _STALLS, _FORFEITS), ((_FORFEITS, 1), (_PACMAN, 1))
)
FOR_RIVALS: Final = Table((_WINS, _MEAN, _BEST, _STALLS, _FORFEITS), ((_WINS, -1), (_MEAN, -1)))


def ranking(games: list[Game], table: Table = FOR_PACMEN) -> str:
    by_bot: dict[str, list[Game]] = {}
    for game in games:
        by_bot.setdefault(game.bot, []).append(game)

    def standing(bot: str) -> list[float]:
        return [sign * column.figure(by_bot[bot]) for column, sign in table.order]

    width = max(len(bot) for bot in [*by_bot, "bot"])
    lines = [f"    {'bot':{width}}  " + "  ".join(column.title for column in table.columns)]
    for place, bot in enumerate(sorted(by_bot, key=standing), 1):
        cells = (
            f"{figure(by_bot[bot]):>{len(title)}{spelling}}"
            for title, figure, spelling in table.columns
        )
        lines.append(f"{place:>2}  {bot:{width}}  " + "  ".join(cells))
    return "\n".join(lines)
