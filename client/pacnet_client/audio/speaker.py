"""Plays a game: effects from its events, and a loop from its state."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

import pygame

from pacnet_client.audio import sounds
from pacnet_client.audio.sounds import Sound
from pacnet_client.audio.synth import RATE_HZ, synthesise, synthesise_in_steps, to_wav
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.state import ENTERING, EYES, OVER, PLAY, State

# About 12 ms.
_BUFFER_SAMPLES: Final = 512

_LOOP_CHANNEL: Final = 0
_CHOMP_CHANNEL: Final = 1
_EFFECT_CHANNEL: Final = 2
# An extra life comes with the points of something else, and must not be cut short by its sound.
_CHIME_CHANNEL: Final = 3
_MENU_CHANNEL: Final = 4
_TUNE_CHANNEL: Final = 5
_NOTES_PER_FRAME: Final = 2

_EFFECTS: Final = {
    kinds.ATE_GHOST: sounds.GHOST_EATEN,
    kinds.ATE_FRUIT: sounds.FRUIT_EATEN,
    kinds.RECRUITED: sounds.RECRUITED,
    kinds.CAUGHT: sounds.CAUGHT,
    kinds.DEATH_BEGAN: sounds.DEATH,
    kinds.LEVEL_CLEARED: sounds.CLEARED,
    kinds.INTERMISSION_BEGAN: sounds.INTERMISSION,
    kinds.GAME_BEGAN: sounds.START,
    kinds.FELL: sounds.FELL,
    kinds.RESCUED: sounds.RESCUED,
    kinds.RESTARTED: sounds.RESTARTED,
    kinds.BOUNCED: sounds.BOUNCED,
    kinds.REFILLED: sounds.REFILLED,
    kinds.TIGHTENED: sounds.TIGHTENED,
    kinds.ROUND_ENDED: sounds.ROUND_ENDED,
}
# The tunes are left out. They take longer to make, but begin when the picture is still.
_HEARD_IN_PLAY: Final = (
    *sounds.CHOMPS,
    *sounds.SIRENS,
    sounds.FRIGHT,
    sounds.EYES,
    sounds.EXTRA_LIFE,
    sounds.GHOST_EATEN,
    sounds.FRUIT_EATEN,
    sounds.RECRUITED,
    sounds.FELL,
    sounds.RESCUED,
    sounds.RESTARTED,
    sounds.BOUNCED,
    sounds.REFILLED,
    sounds.TIGHTENED,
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
    """With no audio device it is silent. Nothing is synthesised before it is nearly needed."""

    def __init__(self, volume: float) -> None:
        self._channels: list[pygame.mixer.Channel] = []
        self._made: dict[Sound, pygame.mixer.Sound] = {}
        self._unmade = iter(_HEARD_IN_PLAY)
        self._loop: Sound | None = None
        self._tune: Sound | None = None
        # While the tune is being made: the steps that are left, and the samples so far.
        self._tune_steps: Iterator[array[int]] | None = None
        self._tune_samples = array("h")
        self._bites = 0
        self._ending_due = False
        self._gain = 0.0
        try:
            pygame.mixer.init(RATE_HZ, buffer=_BUFFER_SAMPLES)
        except pygame.error:
            return
        self._channels = [pygame.mixer.Channel(index) for index in range(_TUNE_CHANNEL + 1)]
        self.set_volume(volume)

    def set_volume(self, volume: float) -> None:
        """From 0 to 1. It also changes what is playing now."""
        # Squared, so that equal steps sound about equal.
        self._gain = min(max(volume, 0.0), 1.0) ** 2
        for sound in self._made.values():
            sound.set_volume(self._gain)

    def prepare(self) -> None:
        """Make all that is heard in play now, where making one later would cost a few frames."""
        for sound in self._unmade if self._channels else ():
            self._make(sound)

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
        # One a frame while nothing moves, so that play never waits for a sound.
        if state is not None and state.phase != PLAY and (sound := next(self._unmade, None)):
            self._make(sound)

    def play_tune(self, tune: Sound | None) -> None:
        """Call it every frame of a screen that has a tune, which plays once, and then with None."""
        if tune is not self._tune and self._channels:
            self._channels[_TUNE_CHANNEL].stop()
            self._tune = tune
            self._tune_steps = synthesise_in_steps(() if tune in self._made else tune or ())
        if tune is None or self._tune_steps is None:
            return
        if steps := list(islice(self._tune_steps, _NOTES_PER_FRAME)):
            self._tune_samples = steps[-1]
        else:
            self._tune_steps = None
            self._make(tune, self._tune_samples)
            self._start(_TUNE_CHANNEL, tune)

    def blip(self) -> None:
        """For menus."""
        self._start(_MENU_CHANNEL, sounds.BLIP)

    def _chomp(self) -> None:
        """Several Pac-Men eat faster than a bite lasts, and cutting each short would only buzz."""
        if self._channels and not self._channels[_CHOMP_CHANNEL].get_busy():
            self._start(_CHOMP_CHANNEL, sounds.CHOMPS[self._bites % len(sounds.CHOMPS)])
            self._bites += 1

    def _start(self, channel: int, sound: Sound, loops: int = 0) -> None:
        if self._channels:
            self._channels[channel].play(self._make(sound), loops)

    def _make(self, sound: Sound, samples: "array[int] | None" = None) -> pygame.mixer.Sound:
        if sound not in self._made:
            # As a WAV, so that SDL converts it to whatever the device takes.
            self._made[sound] = pygame.mixer.Sound(file=to_wav(samples or synthesise(sound)))
            self._made[sound].set_volume(self._gain)
        return self._made[sound]
