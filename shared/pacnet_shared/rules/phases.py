"""The round of a game: lobby, READY, play, a death or a cleared maze, and game over."""

from pacnet_shared.rules import roster
from pacnet_shared.rules.events import (
    DEATH_BEGAN,
    GAME_ENDED,
    INTERMISSION_BEGAN,
    LEVEL_CLEARED,
    Event,
)
from pacnet_shared.rules.fright import end_fright
from pacnet_shared.rules.levels import INTERMISSION_AFTER_LEVELS
from pacnet_shared.rules.modes import Mode
from pacnet_shared.rules.play import play_tick
from pacnet_shared.rules.seats import PACMAN
from pacnet_shared.rules.setup import begin_game, begin_level, begin_life
from pacnet_shared.rules.state import (
    CLEARED,
    DYING,
    INTERMISSION,
    LOBBY,
    OVER,
    PLAY,
    READY,
    ROUND_OVER,
    State,
)
from pacnet_shared.rules.timing import (
    CAUGHT_FREEZE_TICKS,
    CLEARED_TICKS,
    COUNTDOWN_TICKS,
    DYING_TICKS,
    INTERMISSION_TICKS,
    LOBBY_PATIENCE_TICKS,
    OVER_TICKS,
    ROUND_OVER_TICKS,
)


def advance_phase(state: State, mode: Mode, events: list[Event]) -> None:
    state.phase_ticks += 1
    phase, ticks = state.phase, state.phase_ticks
    if phase == PLAY:
        _play(state, mode, events)
    elif phase == READY:
        # READY counts towards a person's wait in the house.
        for ghost in state.ghosts:
            ghost.house_ticks += 1
        if ticks >= mode.ready_ticks:
            state.enter(PLAY)
    elif phase == DYING:
        if ticks == CAUGHT_FREEZE_TICKS:
            events.append(Event(DEATH_BEGAN, state.tick))
        elif ticks >= DYING_TICKS:
            _after_life(state, mode, events)
    elif phase == CLEARED:
        if ticks >= CLEARED_TICKS:
            _after_clearing(state, mode, events)
    elif phase == INTERMISSION:
        if ticks >= INTERMISSION_TICKS:
            begin_level(state, state.level + 1, events)
    elif phase == ROUND_OVER:
        _close_round(state, mode, events)
    elif phase == OVER:
        if ticks >= OVER_TICKS:
            mode.pass_seats_on(state)
            state.enter(LOBBY)
    else:
        _wait_in_lobby(state, events)


def _play(state: State, mode: Mode, events: list[Event]) -> None:
    if not state.dots_left:
        state.enter(CLEARED)
        state.score_pause_ticks = 0
        end_fright(state)
        events.append(Event(LEVEL_CLEARED, state.tick, PACMAN, state.level))
    elif mode.cuts_life_short(state):
        _after_life(state, mode, events)
    else:
        if not state.hunted and mode.ranks_hunted_apart:
            for ghost in state.ghosts:
                if ghost.driver:
                    state.hunted = True
        play_tick(state, mode, events)
        mode.after_play(state, events)


def _after_life(state: State, mode: Mode, events: list[Event]) -> None:
    if mode.after_life(state):
        state.global_dots = 0
        begin_life(state, events)
    else:
        _end_game(state, mode, events)


def _close_round(state: State, mode: Mode, events: list[Event]) -> None:
    # The last to fall still has his animation to finish.
    for pacman in state.pacmen:
        pacman.status_ticks += 1
    if state.phase_ticks < ROUND_OVER_TICKS:
        return
    if mode.after_life(state):
        begin_level(state, state.level + 1, events)
    else:
        _end_game(state, mode, events)


def _after_clearing(state: State, mode: Mode, events: list[Event]) -> None:
    if mode.climbs_levels and state.round == state.settings.levels_to_win:
        state.won = True
        _end_game(state, mode, events)
    elif mode.climbs_levels and state.level in INTERMISSION_AFTER_LEVELS:
        state.enter(INTERMISSION)
        events.append(Event(INTERMISSION_BEGAN, state.tick))
    else:
        begin_level(state, state.level + 1, events)


def _end_game(state: State, mode: Mode, events: list[Event]) -> None:
    winners = mode.winners(state)
    if len(winners) == 1:
        state.winner = winners[0]
    state.enter(OVER)
    events.append(Event(GAME_ENDED, state.tick, PACMAN, state.winner))


def _wait_in_lobby(state: State, events: list[Event]) -> None:
    """The last game's results stay in the roster until the next begins."""
    present = roster.present_players(state)
    ready = sum(1 for player in present if player.ready)
    if state.held:
        state.countdown_ticks = 0
    elif len(present) <= 1:
        state.countdown_ticks = 0
        # With no players at all, the computer plays on for whoever is watching.
        unattended = not state.players and state.phase_ticks >= COUNTDOWN_TICKS
        if ready or unattended or not state.games:
            begin_game(state, events)
    elif not ready:
        state.countdown_ticks = 0
    elif state.countdown_ticks == 1:
        begin_game(state, events)
    else:
        longest = COUNTDOWN_TICKS if ready == len(present) else LOBBY_PATIENCE_TICKS
        state.countdown_ticks = min((state.countdown_ticks or longest) - 1, longest)
