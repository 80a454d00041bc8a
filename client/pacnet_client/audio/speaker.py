"""Plays a game: effects from its events, and a loop from its state."""

from collections.abc import Iterable
from typing import Final

import pygame

from pacnet_client.audio import sounds
from pacnet_client.audio.sounds import Sound
from pacnet_client.audio.synth import RATE_HZ, synthesise_in_steps, to_wav
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.state import ENTERING, EYES, OVER, PLAY, State
from pacnet_shared.steps import Ahead, Steps

# About 12 ms.
_BUFFER_SAMPLES: Final = 512

_LOOP_CHANNEL: Final = 0
_CHOMP_CHANNEL: Final = 1
_EFFECT_CHANNEL: Final = 2
# An extra life comes with the points of something else, and must not be cut short by its sound.
_CHIME_CHANNEL: Final = 3
_MENU_CHANNEL: Final = 4
_TUNE_CHANNEL: Final = 5
# For a tune that is late. A game has less of its frame to spare than a screen with a tune has.
_STEPS_PER_FRAME: Final = {_EFFECT_CHANNEL: 8, _TUNE_CHANNEL: 24}

_EFFECTS: Final = {
    kinds.ATE_GHOST: sounds.GHOST_EATEN,
    kinds.ATE_FRUIT: sounds.FRUIT_EATEN,
    kinds.RECRUITED: sounds.RECRUITED,
    kinds.CAUGHT: sounds.CAUGHT,
    kinds.DEATH_BEGAN: sounds.DEATH,
    kinds.LEVEL_CLEARED: sounds.CLEARED,
    kinds.GAME_BEGAN: sounds.START,
    kinds.FELL: sounds.FELL,
    kinds.RESCUED: sounds.RESCUED,
    kinds.RESTARTED: sounds.RESTARTED,
    kinds.BOUNCED: sounds.BOUNCED,
    kinds.REFILLED: sounds.REFILLED,
    kinds.TIGHTENED: sounds.TIGHTENED,
    kinds.ROUND_ENDED: sounds.ROUND_ENDED,
    kinds.INTERMISSION_BEGAN: sounds.INTERMISSION,
}
# In the order in which a game is likely to want them.
_HEARD_IN_A_GAME: Final = (
    *sounds.CHOMPS,
    sounds.START,
    *sounds.SIRENS,
    sounds.FRIGHT,
    sounds.EYES,
    *_EFFECTS.values(),
    sounds.EXTRA_LIFE,
    sounds.BLIP,
    sounds.GAME_OVER,
    sounds.WON,
    sounds.PODIUM,
)


def loop_for(state: State | None) -> Sound | None:
    if state is None or state.phase != PLAY or state.paused or state.score_pause_ticks:
        return None
    if any(ghost.place in (EYES, ENTERING) for ghost in state.ghosts):
        return sounds.EYES
    if state.fright_passes:
        return sounds.FRIGHT
    dots = state.maze.dot_count
    return sounds.SIRENS[(dots - state.dots_left) * len(sounds.SIRENS) // (dots + 1)]


class Speaker:
    """With no audio device it is silent. A tune that is not prepared begins a little late."""

    def __init__(self, volume: float) -> None:
        self._channels: list[pygame.mixer.Channel] = []
        self._made: list[pygame.mixer.Sound] = []
        self._begun: dict[Sound, Ahead[pygame.mixer.Sound]] = {}
        self._unprepared = list(reversed(_HEARD_IN_A_GAME))
        self._loop: Sound | None = None
        self._tune: Sound | None = None
        # By channel: tunes that were asked for before they were made.
        self._late: dict[int, Sound] = {}
        self._bites = 0
        self._ending_due = False
        self._gain = 0.0
        try:
            # In the sounds' own format, as converting a whole tune would hold up a frame.
            pygame.mixer.init(RATE_HZ, channels=1, buffer=_BUFFER_SAMPLES, allowedchanges=0)
        except pygame.error:
            return
        self._channels = [pygame.mixer.Channel(index) for index in range(_TUNE_CHANNEL + 1)]
        self.set_volume(volume)

    def set_volume(self, volume: float) -> None:
        """From 0 to 1. It also changes what is playing now."""
        # Squared, so that equal steps sound about equal.
        self._gain = min(max(volume, 0.0), 1.0) ** 2
        for sound in self._made:
            sound.set_volume(self._gain)

    def prepare(self) -> bool:
        """One short step of making a game's sounds. False if none is left."""
        while self._channels and self._unprepared:
            if self._making(self._unprepared[-1]).step():
                return True
            self._unprepared.pop()
        return False

    def play(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind in (kinds.ATE_DOT, kinds.ATE_ENERGIZER):
                self._chomp()
            elif event.kind == kinds.EXTRA_LIFE:
                self._start(_CHIME_CHANNEL, sounds.EXTRA_LIFE)
            elif event.kind == kinds.GAME_ENDED:
                # Only the state knows whether it was won.
                self._ending_due = True
            elif event.kind in _EFFECTS:
                self._start(_EFFECT_CHANNEL, _EFFECTS[event.kind])

    def follow(self, state: State | None) -> None:
        """Call it every frame, with None when no game is running on screen."""
        if not self._channels:
            return
        if state is None:
            self._late.pop(_EFFECT_CHANNEL, None)
        self._catch_up(_EFFECT_CHANNEL)
        if self._ending_due and state is not None and state.phase == OVER:
            self._ending_due = False
            self._start(_EFFECT_CHANNEL, sounds.WON if state.won else sounds.GAME_OVER)
        loop = None if self._channels[_EFFECT_CHANNEL].get_busy() else loop_for(state)
        if loop is not self._loop:
            self._loop = loop
            if loop is None:
                self._channels[_LOOP_CHANNEL].stop()
            else:
                self._start(_LOOP_CHANNEL, loop, loops=-1)

    def play_tune(self, tune: Sound | None) -> None:
        """Call it every frame of a screen that has a tune, which plays once, and then with None."""
        if tune is not self._tune and self._channels:
            self._channels[_TUNE_CHANNEL].stop()
            self._late.pop(_TUNE_CHANNEL, None)
            self._tune = tune
            if tune is not None:
                self._start(_TUNE_CHANNEL, tune)
        else:
            self._catch_up(_TUNE_CHANNEL)

    def blip(self) -> None:
        """For menus."""
        self._start(_MENU_CHANNEL, sounds.BLIP)

    def _chomp(self) -> None:
        """Several Pac-Men eat faster than a bite lasts, and cutting each short would only buzz."""
        if self._channels and not self._channels[_CHOMP_CHANNEL].get_busy():
            self._start(_CHOMP_CHANNEL, sounds.CHOMPS[self._bites % len(sounds.CHOMPS)])
            self._bites += 1

    def _start(self, channel: int, sound: Sound, loops: int = 0) -> None:
        if not self._channels:
            return
        self._late.pop(channel, None)
        making = self._making(sound)
        # Only tunes have several voices, and making one at once would hold up several frames.
        if len(sound) > 1 and making.step():
            self._late[channel] = sound
        else:
            self._channels[channel].play(making.result, loops)

    def _catch_up(self, channel: int) -> None:
        if channel in self._late:
            making = self._making(self._late[channel])
            if not all(making.step() for _ in range(_STEPS_PER_FRAME[channel])):
                self._start(channel, self._late[channel])

    def _making(self, sound: Sound) -> Ahead[pygame.mixer.Sound]:
        if sound not in self._begun:
            self._begun[sound] = Ahead(self._make(sound))
        return self._begun[sound]

    def _make(self, sound: Sound) -> Steps[pygame.mixer.Sound]:
        samples = yield from synthesise_in_steps(sound)
        yield
        made = pygame.mixer.Sound(file=to_wav(samples))
        made.set_volume(self._gain)
        self._made.append(made)
        return made
