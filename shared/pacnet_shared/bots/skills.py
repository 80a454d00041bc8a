"""The bots that come with the game."""

from typing import Final

from pacnet_shared.bots.brain import Brain, Decision
from pacnet_shared.bots.hunter import Hunter
from pacnet_shared.bots.pacman import Skill
from pacnet_shared.bots.rehearsal import Rehearsal
from pacnet_shared.rules.seats import is_pacman
from pacnet_shared.rules.state import State

SKILL_NAMES: Final = ("easy", "normal", "hard")

# Tuned with tests/bench/bots.py.
EASY: Final = Skill(horizon_tiles=6, attention_ticks=36, reckless_pct=80, greed_tiles=4)
NORMAL: Final = Skill(horizon_tiles=8, attention_ticks=30, reckless_pct=45)
WARY: Final = Skill(horizon_tiles=12, attention_ticks=9, reckless_pct=5)
# Any change of style reshuffles the next few seconds, which is all that a second try needs.
REHEARSED: Final = (Skill(10, 16, 15), Skill(18, 14, 0), Skill(6, 12, 0), Skill(14, 10, 5))


def built_in(skill: str) -> Brain:
    """A new brain for any seat: Pac-Man at this skill, and the hunter as a ghost."""
    pacman: Brain = EASY if skill == "easy" else NORMAL
    if skill == "hard":
        pacman = Rehearsal(REHEARSED, against_people=WARY)
    hunter = Hunter()

    def decide(state: State, seat: int) -> Decision:
        return (pacman if is_pacman(seat) else hunter)(state, seat)

    return decide
