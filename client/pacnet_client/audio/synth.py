"""A small wavetable synthesiser: tones in, 16-bit mono samples out."""

import io
import wave
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, zip_longest
from math import pi, sin
from typing import Final, NamedTuple

RATE_HZ: Final = 44_100

# A timbre is the strength of each harmonic. Few of them keeps high notes from aliasing.
Timbre = tuple[float, ...]
HOLLOW: Final[Timbre] = (1, 0, 0.33, 0, 0.2, 0, 0.14)
REEDY: Final[Timbre] = (1, 0.5, 0.33, 0.25, 0.2, 0.12)
ROUND: Final[Timbre] = (1, 0.08, 0.12)

_TABLE_SAMPLES: Final = 1024
# The phase counts in table samples, with this many binary places.
_PHASE_BITS: Final = 12
# Pitch and loudness are steady for this many samples.
_BLOCK_SAMPLES: Final = 32
# Sound that starts or stops at once clicks.
_EDGE_SAMPLES: Final = 128
_SEMITONES: Final = "C C# D D# E F F# G G# A A# B"


class Tone(NamedTuple):
    """Slides from one pitch to another. At 0 Hz it is a rest."""

    seconds: float
    start_hz: float
    end_hz: float
    # The share of its loudness that it loses on the way.
    fade: float = 0.0
    # It runs into the next tone with no gap.
    slurred: bool = False


class Voice(NamedTuple):
    timbre: Timbre
    loudness: float
    tones: tuple[Tone, ...]


def notes(score: str, beat_s: float, fade: float = 0.5) -> tuple[Tone, ...]:
    """`score` is such as "C5 F#4*2 -": a note, one of two beats, and a rest."""
    tones = []
    for word in score.split():
        name, _, beats = word.partition("*")
        hz = 0.0
        if name != "-":
            above_a4 = _SEMITONES.split().index(name[:-1]) + 12 * int(name[-1]) - 57
            hz = 440 * 2 ** (above_a4 / 12)
        tones.append(Tone(beat_s * int(beats or 1), hz, hz, fade))
    return tuple(tones)


def slide(step_s: float, *pitches_hz: float) -> tuple[Tone, ...]:
    """One unbroken tone through these pitches."""
    return tuple(Tone(step_s, start, end, slurred=True) for start, end in pairwise(pitches_hz))


def synthesise(voices: Sequence[Voice]) -> "array[int]":
    *_, samples = synthesise_in_steps(voices)
    return samples


def synthesise_in_steps(voices: Sequence[Voice]) -> Iterator["array[int]"]:
    """The mix so far, after each note. A whole tune at once would hold up a frame."""
    mix = array("h")
    for voice in voices:
        at = 0
        for note in _notes_of(voice):
            under = mix[at : at + len(note)]
            mixed = map(sum, zip_longest(note, under, fillvalue=0)) if under else note
            mix[at : at + len(under)] = array("h", mixed)
            at += len(note)
            yield mix


def to_wav(samples: "array[int]") -> io.BytesIO:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, samples.itemsize, RATE_HZ, len(samples), "NONE", ""))
        writer.writeframes(samples)
    file.seek(0)
    return file


def _notes_of(voice: Voice) -> Iterator[list[int]]:
    """The samples of each rest, and of each run of tones that has no gap in it."""
    table, wrap = _table(voice.timbre), _TABLE_SAMPLES - 1
    samples: list[int] = []
    phase = 0
    for tone in voice.tones:
        length = round(tone.seconds * RATE_HZ)
        if not tone.start_hz:
            yield samples + [0] * length
            samples = []
            continue
        for start in range(0, length, _BLOCK_SAMPLES):
            share = start / length
            hz = tone.start_hz * (tone.end_hz / tone.start_hz) ** share
            gain = 32767 * voice.loudness * (1 - tone.fade * share)
            step = round(hz * (_TABLE_SAMPLES << _PHASE_BITS) / RATE_HZ)
            end = phase + step * min(_BLOCK_SAMPLES, length - start)
            block = range(phase, end, step)
            samples += [int(table[at >> _PHASE_BITS & wrap] * gain) for at in block]
            phase = end % (_TABLE_SAMPLES << _PHASE_BITS)
        if not tone.slurred:
            _soften_edges(samples)
            yield samples
            samples = []
    if samples:
        # It ends in a slur: finishing the wave lets it loop with no seam.
        last_wave = range(phase, _TABLE_SAMPLES << _PHASE_BITS, step)
        yield samples + [int(table[at >> _PHASE_BITS] * gain) for at in last_wave]


def _soften_edges(samples: list[int]) -> None:
    for index in range(_EDGE_SAMPLES):
        for at in (index, -1 - index):
            samples[at] = samples[at] * index // _EDGE_SAMPLES


@cache
def _table(timbre: Timbre) -> list[float]:
    """One cycle, with a peak of 1."""
    turn = 2 * pi / _TABLE_SAMPLES
    cycle = [
        sum(strength * sin(turn * index * harmonic) for harmonic, strength in enumerate(timbre, 1))
        for index in range(_TABLE_SAMPLES)
    ]
    peak = max(cycle)
    return [value / peak for value in cycle]
