"""Laying out a match, a game, a level and a life."""

from pacnet_shared.geometry import RELEASED, TICKS_PER_S
from pacnet_shared.mazes.model import Maze
from pacnet_shared.rules.events import GAME_BEGAN, LIFE_BEGAN, Event
from pacnet_shared.rules.fright import end_fright
from pacnet_shared.rules.ghosts import join_corridor
from pacnet_shared.rules.levels import NORMAL, level_row
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import put_on_start
from pacnet_shared.rules.seats import BLINKY, COMPUTER, GHOST_SEATS, PACMAN, pacman_seats
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import (
    LOBBY,
    NOWHERE,
    READY,
    WAITING,
    Ghost,
    PacMan,
    State,
)
from pacnet_shared.rules.targeting import decide, roll


def new_state(settings: Settings, mazes: tuple[Maze, ...], seed: int) -> State:
    """An empty lobby. Its first step starts a game, unless two or more have joined by then."""
    seats = pacman_seats(mode_of(settings).pacman_count)
    pacmen = tuple(PacMan((0,) * 2, NORMAL, 0, seat) for seat in seats)
    ghosts = tuple(Ghost((0,) * 5, NORMAL, 0, seat) for seat in GHOST_SEATS)
    state = State(settings, mazes, mazes[0], level_row(1), bytearray(), pacmen, ghosts, [])
    state.seed = seed & 0x7FFFFFFF
    state.lives = settings.lives
    begin_level(state, settings.start_level, [])
    state.enter(LOBBY)
    state.deadline_tick = 0
    return state


def select_level(state: State, level: int) -> None:
    settings = state.settings
    state.level = level
    state.maze = state.mazes[(level - settings.start_level) % len(state.mazes)]
    state.difficulty = mode_of(settings).difficulty(state)


def begin_game(state: State, events: list[Event]) -> None:
    state.games += 1
    state.seed = roll(state.seed)
    mode_of(state.settings).seat_for_game(state)
    events.append(Event(GAME_BEGAN, state.tick))
    lay_out_game(state, events)


def lay_out_game(state: State, events: list[Event]) -> None:
    """Everything about a new game that follows from its settings, its seed and who sits where."""
    state.lives = state.settings.lives
    state.starters = len(state.players)
    state.score = state.countdown_ticks = state.deadline_tick = state.final_turns = 0
    state.winner = COMPUTER
    state.extra_life_given = state.won = state.hunted = state.paused = False
    state.target_reached = False
    for player in state.players:
        player.clear_results()
        player.ready = False
        player.played_seat = player.seat
    for pacman in state.pacmen:
        pacman.score = pacman.wins = 0
    minutes = state.settings.time_limit_minutes
    if minutes and "time_limit_minutes" in mode_of(state.settings).settings:
        state.deadline_tick = state.play_tick + minutes * 60 * TICKS_PER_S
    begin_level(state, state.settings.start_level, events)


def begin_level(state: State, level: int, events: list[Event]) -> None:
    select_level(state, level)
    state.food = bytearray(state.maze.food)
    state.dots_left = state.maze.dot_count
    state.global_dots = -1
    for ghost in state.ghosts:
        ghost.house_dots = 0
    begin_life(state, events)


def begin_life(state: State, events: list[Event]) -> None:
    maze = state.maze
    state.enter(READY)
    state.dice = state.seed
    state.life_ticks = state.mode_ticks = state.mode_switches = state.elroy = 0
    state.inactive_ticks = state.score_pause_ticks = state.unseen_ticks = 0
    state.fruit_ticks = state.fruit_score_ticks = 0
    state.hit_seat = PACMAN
    end_fright(state)

    mode_of(state.settings).begin_life(state)
    for ghost, start in zip(state.ghosts, maze.ghost_starts, strict=True):
        put_on_start(maze, ghost, start)
        ghost.tile = NOWHERE
        ghost.place = WAITING
        ghost.plan = start.heading
        ghost.decision_tile = maze.tile_at(ghost.x, ghost.y)
        ghost.arrived = RELEASED
        ghost.deciding = ghost.house_ticks = ghost.reverse_ready = 0
        ghost.must_reverse = ghost.far_sighted = False
        ghost.ally = COMPUTER
        ghost.quarry = PACMAN
        ghost.quarry_until_tick = ghost.pause_ticks = ghost.worth = 0
        if ghost.seat == BLINKY:
            ghost.tile = ghost.decision_tile
            join_corridor(state, ghost, start.heading)
            decide(state, ghost)
    events.append(Event(LIFE_BEGAN, state.tick))
