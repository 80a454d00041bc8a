"""A small wavetable synthesiser: tones in, 16-bit mono samples out."""

import io
import wave
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import pi, sin
from operator import add
from typing import Final, NamedTuple

from pacnet_shared.steps import Steps, finish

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
# A whole number of blocks, and about a tenth of a millisecond's work.
_STEP_SAMPLES: Final = 1024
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
    return finish(synthesise_in_steps(voices))


def synthesise_in_steps(voices: Sequence[Voice]) -> Steps["array[int]"]:
    mix = array("h")
    for voice in voices:
        samples = yield from _samples_of(voice)
        shorter, mix = sorted((mix, samples), key=len)
        for start in range(0, len(shorter), _STEP_SAMPLES):
            part = slice(start, min(start + _STEP_SAMPLES, len(shorter)))
            mix[part] = array("h", map(add, mix[part], shorter[part]))
            yield
    return mix


def to_wav(samples: "array[int]") -> io.BytesIO:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, samples.itemsize, RATE_HZ, len(samples), "NONE", ""))
        writer.writeframes(samples)
    file.seek(0)
    return file


def _samples_of(voice: Voice) -> Steps["array[int]"]:
    table, wrap = _table(voice.timbre), _TABLE_SAMPLES - 1
    samples = array("h")
    # Where the latest run of tones with no gap in it began.
    note_start = phase = 0
    for tone in voice.tones:
        length = round(tone.seconds * RATE_HZ)
        if not tone.start_hz:
            samples.frombytes(bytes(length * samples.itemsize))
            note_start = len(samples)
            continue
        for start in range(0, length, _BLOCK_SAMPLES):
            if start % _STEP_SAMPLES == 0:
                yield
            share = start / length
            hz = tone.start_hz * (tone.end_hz / tone.start_hz) ** share
            gain = 32767 * voice.loudness * (1 - tone.fade * share)
            step = round(hz * (_TABLE_SAMPLES << _PHASE_BITS) / RATE_HZ)
            end = phase + step * min(_BLOCK_SAMPLES, length - start)
            block = range(phase, end, step)
            samples.fromlist([int(table[at >> _PHASE_BITS & wrap] * gain) for at in block])
            phase = end % (_TABLE_SAMPLES << _PHASE_BITS)
        if not tone.slurred:
            _soften_edges(samples, note_start)
            note_start = len(samples)
    if note_start < len(samples):
        # It ends in a slur: finishing the wave lets it loop with no seam.
        last_wave = range(phase, _TABLE_SAMPLES << _PHASE_BITS, step)
        samples.fromlist([int(table[at >> _PHASE_BITS] * gain) for at in last_wave])
    return samples


def _soften_edges(samples: "array[int]", note_start: int) -> None:
    for index in range(_EDGE_SAMPLES):
        for at in (note_start + index, -1 - index):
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
