"""Everything that a game is at one tick. Integers only, so that copies and keyframes are exact.

A field declared with `stored` goes into keyframes and checksums, within the bounds beside it.
A new one goes last in its class, where `upgrade` gives it its default in an old recording.
Each `copy` spells its fields out: prediction and bots copy often, and any loop over the fields is
ten times slower once compiled. A test fails if one is left out.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Final

from pacnet_shared.geometry import RELEASED, RIGHT, TILE_PX
from pacnet_shared.limits import MAZE_TILES, PLAYERS_PER_ROOM
from pacnet_shared.mazes.model import MARGIN, MARGIN_PX, Maze
from pacnet_shared.rules.levels import Level
from pacnet_shared.rules.seats import ANY_SEAT, CLYDE, LAST_PLAYER_ID, LAST_SEAT, NO_SEAT
from pacnet_shared.rules.settings import Settings

# Rises whenever the same start and log would give another game. See `upgrade` for older ones.
RULES_VERSION: Final = 2

# Phases.
LOBBY: Final = 0
READY: Final = 1
PLAY: Final = 2
DYING: Final = 3
CLEARED: Final = 4
INTERMISSION: Final = 5
OVER: Final = 6
ROUND_OVER: Final = 7

# A Pac-Man's status: in play, waiting for a rescue, out of this round, or an unused seat.
ACTIVE: Final = 0
FALLEN: Final = 1
OUT: Final = 2
ABSENT: Final = 3

# Where a ghost is in its round of maze and house.
ROAMING: Final = 0
EYES: Final = 1
ENTERING: Final = 2
WAITING: Final = 3
LEAVING: Final = 4
IN_HOUSE: Final = (WAITING, LEAVING)

# A player's presence. An idle player's seat is free for others; a dropped one's is kept.
PRESENT: Final = 0
IDLE: Final = 1
DROPPED: Final = 2

# The tile of a ghost that nothing can touch. It is a corner of the margin, which no tunnel reaches.
NOWHERE: Final = 0

_LAST_PX: Final = MAZE_TILES * TILE_PX + MARGIN_PX - 1
_LAST_TILE: Final = (MAZE_TILES + 2 * MARGIN) ** 2 - 1
BIG: Final = 2**48


def stored(high: int, default: int = 0, low: int = 0) -> Any:
    return field(default=default, metadata={"bounds": (low, high)})


def flag() -> Any:
    return field(default=False, metadata={"bounds": (False, True)})


@dataclass(slots=True)
class Actor:
    """What Pac-Man and a ghost have in common."""

    # Each gait keeps its place in its speed cycle: `cursor` for this `gait`, and the others parked.
    parked_cursors: tuple[int, ...]
    gait: int
    cursor: int
    seat: int = stored(LAST_SEAT)
    x: int = stored(_LAST_PX, low=-MARGIN_PX)
    y: int = stored(_LAST_PX, low=-MARGIN_PX)
    tile: int = stored(_LAST_TILE)
    heading: int = stored(RIGHT)
    # The player who is steering, or COMPUTER.
    driver: int = stored(LAST_PLAYER_ID)
    # The direction wanted. Once let go it lasts until this play tick; 0 while it is held.
    stick: int = stored(RELEASED, default=RELEASED)
    stick_expires: int = stored(BIG)

    def cursors(self) -> list[int]:
        """By gait."""
        cursors = list(self.parked_cursors)
        cursors[self.gait] = self.cursor
        return cursors

    def change_gait(self, gait: int) -> None:
        self.parked_cursors = tuple(self.cursors())
        self.gait, self.cursor = gait, self.parked_cursors[gait]

    def copy_into(self, new: "Actor") -> None:
        new.parked_cursors, new.gait, new.cursor = self.parked_cursors, self.gait, self.cursor
        new.seat, new.driver, new.heading = self.seat, self.driver, self.heading
        new.x, new.y, new.tile = self.x, self.y, self.tile
        new.stick, new.stick_expires = self.stick, self.stick_expires


@dataclass(slots=True)
class PacMan(Actor):
    stall_passes: int = stored(60)
    # He has not had a stepping pass since his last dot.
    swallowing: bool = flag()
    # Pixels travelled, which is what opens and shuts his mouth.
    odometer: int = stored(255)
    # These matter only among several Pac-Men.
    status: int = stored(ABSENT)
    status_ticks: int = stored(BIG)
    # How much longer he cannot be caught, is big, and cannot steer after a bounce.
    safe_ticks: int = stored(600)
    power_ticks: int = stored(600)
    bounce_ticks: int = stored(60)
    round_score: int = stored(BIG)
    # The computer's own, from while nobody held the seat.
    score: int = stored(BIG)
    wins: int = stored(BIG)
    # Nothing can catch him. It is set only on a guess at the future, and is not stored or copied.
    spared: bool = False

    def become(self, status: int) -> None:
        self.status = status
        self.status_ticks = self.safe_ticks = self.power_ticks = self.bounce_ticks = 0
        self.swallowing = False

    def copy(self) -> "PacMan":
        new = PacMan.__new__(PacMan)
        self.copy_into(new)
        new.stall_passes, new.swallowing = self.stall_passes, self.swallowing
        new.odometer, new.status, new.status_ticks = self.odometer, self.status, self.status_ticks
        new.safe_ticks, new.power_ticks = self.safe_ticks, self.power_ticks
        new.bounce_ticks, new.round_score = self.bounce_ticks, self.round_score
        new.score, new.wins = self.score, self.wins
        new.spared = False
        return new


@dataclass(slots=True)
class Ghost(Actor):
    place: int = stored(LEAVING)
    blue: bool = flag()
    # The tile whose centre comes next, and the way out of it.
    decision_tile: int = stored(_LAST_TILE)
    plan: int = stored(RIGHT)
    # A plan is due at the end of this tick: 0 no, 1 yes, 2 yes and the no-up tiles are open.
    deciding: int = stored(2)
    must_reverse: bool = flag()
    house_dots: int = stored(BIG)
    house_ticks: int = stored(BIG)
    # For a person's ghost: its heading into the last centre (RELEASED if it reversed there),
    # and the play tick from which it may reverse again.
    arrived: int = stored(RELEASED, default=RELEASED)
    reverse_ready: int = stored(BIG)
    # For Versus: the player for whom a computer ghost catches, and whether it has had fruit.
    ally: int = stored(LAST_PLAYER_ID)
    far_sighted: bool = flag()
    # The seat of the Pac-Man that it hunts, and the play tick at which it picks again.
    quarry: int = stored(LAST_SEAT)
    quarry_until_tick: int = stored(BIG)
    # Among several Pac-Men it stands still over a catch, or is shown as the points it was worth.
    pause_ticks: int = stored(60)
    worth: int = stored(1600)

    def copy(self) -> "Ghost":
        new = Ghost.__new__(Ghost)
        self.copy_into(new)
        new.place, new.blue, new.decision_tile = self.place, self.blue, self.decision_tile
        new.plan, new.deciding, new.must_reverse = self.plan, self.deciding, self.must_reverse
        new.house_dots, new.house_ticks = self.house_dots, self.house_ticks
        new.arrived, new.reverse_ready, new.ally = self.arrived, self.reverse_ready, self.ally
        new.far_sighted, new.quarry = self.far_sighted, self.quarry
        new.quarry_until_tick, new.pause_ticks = self.quarry_until_tick, self.pause_ticks
        new.worth = self.worth
        return new


@dataclass(slots=True)
class Player:
    id: int = stored(LAST_PLAYER_ID, default=1, low=1)
    seat: int = stored(NO_SEAT, default=NO_SEAT)
    wish: int = stored(ANY_SEAT, default=ANY_SEAT)
    presence: int = stored(DROPPED)
    # The seat that they gave up by idling, to go back to if it is still free.
    idle_seat: int = stored(NO_SEAT, default=NO_SEAT)
    ready: bool = flag()
    # Tickets from `State.tickets`: when they last sat down or began to wait, and were last Pac-Man.
    since: int = stored(BIG)
    pacman_since: int = stored(BIG)
    score: int = stored(BIG)
    # The part of `score` that they earned as Pac-Man.
    pacman_score: int = stored(BIG)
    catches: int = stored(BIG)
    assists: int = stored(BIG)
    # In Versus: they have yet to be Pac-Man in this match.
    owed_turn: bool = flag()
    # Their last seat in this game. It outlasts the game, whereas `seat` moves on for the next.
    played_seat: int = stored(NO_SEAT, default=NO_SEAT)
    # What all the Pac-Men earned while they steered one, and the part with no person as a ghost.
    team_score: int = stored(BIG)
    solo_score: int = stored(BIG)
    dots: int = stored(BIG)
    fruit: int = stored(BIG)
    ghosts_eaten: int = stored(BIG)
    deaths: int = stored(BIG)
    rescues: int = stored(BIG)
    # Rivals eaten, and rounds won.
    knockouts: int = stored(BIG)
    wins: int = stored(BIG)

    def clear_results(self) -> None:
        self.score = self.pacman_score = self.team_score = self.solo_score = 0
        self.catches = self.assists = self.dots = self.fruit = self.ghosts_eaten = 0
        self.deaths = self.rescues = self.knockouts = self.wins = 0

    def copy(self) -> "Player":
        new = Player.__new__(Player)
        new.id, new.seat, new.wish = self.id, self.seat, self.wish
        new.presence, new.idle_seat, new.ready = self.presence, self.idle_seat, self.ready
        new.since, new.pacman_since, new.score = self.since, self.pacman_since, self.score
        new.pacman_score, new.catches, new.assists = self.pacman_score, self.catches, self.assists
        new.owed_turn, new.played_seat = self.owed_turn, self.played_seat
        new.team_score, new.solo_score, new.dots = self.team_score, self.solo_score, self.dots
        new.fruit, new.ghosts_eaten, new.deaths = self.fruit, self.ghosts_eaten, self.deaths
        new.rescues, new.knockouts, new.wins = self.rescues, self.knockouts, self.wins
        return new


@dataclass(slots=True)
class State:
    settings: Settings
    # Played in turn, one a level.
    mazes: tuple[Maze, ...]
    # These two follow from `level`.
    maze: Maze
    difficulty: Level
    # By tile: EMPTY, DOT or ENERGIZER.
    food: bytearray
    pacmen: tuple[PacMan, ...]
    # Blinky, Pinky, Inky, Clyde.
    ghosts: tuple[Ghost, ...]
    players: list[Player]

    # The last tick stepped. It runs on in a pause; `play_tick` counts only play.
    tick: int = stored(BIG)
    play_tick: int = stored(BIG)
    phase: int = stored(ROUND_OVER)
    phase_ticks: int = stored(BIG)
    paused: bool = flag()
    # Ticks until a pause ends or the lobby starts a game; 0 when neither is counting down.
    countdown_ticks: int = stored(900)
    tickets: int = stored(BIG)
    # Games begun in this match.
    games: int = stored(BIG)
    seed: int = stored(2**31 - 1)
    dice: int = stored(2**31 - 1)

    level: int = stored(BIG, default=1, low=1)
    # Including the one in play.
    lives: int = stored(10)
    # Pac-Man's, whoever steered him.
    score: int = stored(BIG)
    extra_life_given: bool = flag()
    # The last level was cleared, or a contest between players was played out.
    won: bool = flag()
    # A person has steered a ghost in this game, so its score ranks apart.
    hunted: bool = flag()
    # Ghosts cannot catch, for practice.
    invincible: bool = flag()
    dots_left: int = stored(MAZE_TILES**2)

    life_ticks: int = stored(BIG)
    mode_ticks: int = stored(BIG)
    # Even is scatter and odd is chase.
    mode_switches: int = stored(7)
    elroy: int = stored(2)

    fright_passes: int = stored(720)
    fright_ticks: int = stored(BIG)
    flash_white: bool = flag()
    ghosts_eaten: int = stored(4)
    # While a ghost's score is shown, play stands still.
    score_pause_ticks: int = stored(60)
    # The ghost last eaten, or the one that caught Pac-Man; PACMAN for none.
    hit_seat: int = stored(CLYDE)

    inactive_ticks: int = stored(240)
    # Dots since a death; -1 while the ghosts' own counters apply.
    global_dots: int = stored(BIG, default=-1, low=-1)

    fruit_ticks: int = stored(570)
    fruit_score_ticks: int = stored(120)

    # The player who has won outright, once the game is over.
    winner: int = stored(LAST_PLAYER_ID)
    # How long Pac-Man has been out of the ghosts' sight.
    unseen_ticks: int = stored(BIG)

    rules_version: int = stored(RULES_VERSION, default=RULES_VERSION, low=1)
    # How many players there were when the game began.
    starters: int = stored(PLAYERS_PER_ROOM)
    # The play tick at which the clock runs out; 0 when there is no clock.
    deadline_tick: int = stored(BIG)
    # For Versus: only final turns remain, and this many of them have begun.
    target_reached: bool = flag()
    final_turns: int = stored(4)
    # The lobby waits to be told to start.
    held: bool = flag()
    # For Royale: how many times the round has tightened, and the seat that has won it.
    pressure: int = stored(3)
    round_winner: int = stored(NO_SEAT, default=NO_SEAT)

    @property
    def pacman(self) -> PacMan:
        """The first, who in some modes is the only one."""
        return self.pacmen[0]

    @property
    def round(self) -> int:
        """From 1. Each is played as a level, so that the mazes take turns."""
        return self.level - self.settings.start_level + 1

    def pacman_in(self, seat: int) -> PacMan:
        return self.pacmen[seat - CLYDE if seat else 0]

    def is_prey(self, pacman: PacMan) -> bool:
        """A rival is big, and he is not."""
        is_small = pacman.status == ACTIVE and not pacman.power_ticks
        return is_small and any(other.power_ticks for other in self.pacmen)

    def actor(self, seat: int) -> Actor:
        return self.ghosts[seat - 1] if 0 < seat <= CLYDE else self.pacman_in(seat)

    def actors(self) -> list[Actor]:
        """By seat."""
        return [self.pacmen[0], *self.ghosts, *self.pacmen[1:]]

    def driven_by(self, player_id: int) -> Actor | None:
        """What a person's stick steers."""
        for pacman in self.pacmen:
            if pacman.driver == player_id:
                return pacman
        for ghost in self.ghosts:
            if ghost.driver == player_id:
                return ghost
        return None

    def player(self, player_id: int) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def ticks_left(self) -> int | None:
        """On the clock, which runs only during play. None if there is no clock."""
        return max(self.deadline_tick - self.play_tick, 0) if self.deadline_tick else None

    def enter(self, phase: int) -> None:
        self.phase = phase
        self.phase_ticks = 0

    def copy(self) -> "State":
        new = State.__new__(State)
        new.settings, new.mazes = self.settings, self.mazes
        new.maze, new.difficulty, new.food = self.maze, self.difficulty, bytearray(self.food)
        new.pacmen = tuple([pacman.copy() for pacman in self.pacmen])
        new.ghosts = tuple([ghost.copy() for ghost in self.ghosts])
        new.players = [player.copy() for player in self.players]
        new.tick, new.play_tick, new.phase = self.tick, self.play_tick, self.phase
        new.phase_ticks, new.paused = self.phase_ticks, self.paused
        new.countdown_ticks, new.tickets, new.games = self.countdown_ticks, self.tickets, self.games
        new.seed, new.dice, new.level = self.seed, self.dice, self.level
        new.lives, new.score, new.extra_life_given = self.lives, self.score, self.extra_life_given
        new.won, new.hunted, new.invincible = self.won, self.hunted, self.invincible
        new.dots_left, new.life_ticks = self.dots_left, self.life_ticks
        new.mode_ticks, new.mode_switches = self.mode_ticks, self.mode_switches
        new.elroy, new.fright_passes = self.elroy, self.fright_passes
        new.fright_ticks, new.flash_white = self.fright_ticks, self.flash_white
        new.ghosts_eaten, new.score_pause_ticks = self.ghosts_eaten, self.score_pause_ticks
        new.hit_seat, new.inactive_ticks = self.hit_seat, self.inactive_ticks
        new.global_dots, new.fruit_ticks = self.global_dots, self.fruit_ticks
        new.fruit_score_ticks, new.winner = self.fruit_score_ticks, self.winner
        new.unseen_ticks, new.rules_version = self.unseen_ticks, self.rules_version
        new.starters, new.deadline_tick = self.starters, self.deadline_tick
        new.target_reached, new.final_turns = self.target_reached, self.final_turns
        new.held, new.pressure, new.round_winner = self.held, self.pressure, self.round_winner
        return new


class StoredFields:
    """The stored fields of one class, in order. They come last in its constructor."""

    def __init__(self, kind: Any) -> None:
        self.bounds: dict[str, Any] = {
            each.name: each.metadata["bounds"] for each in fields(kind) if each.metadata
        }
        self.defaults: list[Any] = [each.default for each in fields(kind) if each.metadata]
        self.read: Any = attrgetter(*self.bounds)


PACMAN_FIELDS: Final = StoredFields(PacMan)
GHOST_FIELDS: Final = StoredFields(Ghost)
PLAYER_FIELDS: Final = StoredFields(Player)
STATE_FIELDS: Final = StoredFields(State)
