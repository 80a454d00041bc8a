"""A few titles for the end of a game, so that more than the winner have something to show."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from pacnet_client.ui.words import counted
from pacnet_shared.rules.state import Player

_MOST_AWARDS: Final = 3


class _Prize(NamedTuple):
    title: str
    # The field of `Player` that is counted, the least that earns it, and what one and many are.
    field: str
    least: int
    one: str
    many: str = ""


# The rarer feats first.
_PRIZES: Final = (
    _Prize("Lifesaver", "rescues", 1, "rescue"),
    _Prize("Big appetite", "knockouts", 1, "rival"),
    _Prize("Top hunter", "catches", 1, "catch", "catches"),
    _Prize("Ghost eater", "ghosts_eaten", 1, "ghost"),
    _Prize("Team player", "assists", 1, "assist"),
    _Prize("Fruit lover", "fruit", 1, "fruit", "fruit"),
    _Prize("Dot muncher", "dots", 1, "dot"),
    _Prize("Easy prey", "deaths", 2, "fall"),
)


class Award(NamedTuple):
    title: str
    player_id: int
    reason: str


def awards_for(players: Sequence[Player]) -> list[Award]:
    """Each goes to an outright leader. Nobody gets a second while another could have a first."""
    earned = []
    for prize in _PRIZES if len(players) > 1 else ():
        *_, (second, _), (best, leader) = sorted((getattr(p, prize.field), p.id) for p in players)
        if best >= prize.least and best > second:
            earned.append(Award(prize.title, leader, counted(best, prize.one, prize.many)))
    firsts = {award.player_id: award for award in reversed(earned)}.values()
    return sorted(earned, key=lambda award: award not in firsts)[:_MOST_AWARDS]
