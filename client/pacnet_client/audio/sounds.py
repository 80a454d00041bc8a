"""Every sound and tune, as notes and slides."""

from typing import Final

from pacnet_client.audio.synth import HOLLOW, REEDY, ROUND, Tone, Voice, notes, slide

Sound = tuple[Voice, ...]


def _tune(beat_s: float, melody: str, bass: str) -> Sound:
    return Voice(HOLLOW, 0.26, notes(melody, beat_s)), Voice(REEDY, 0.28, notes(bass, beat_s, 0.6))


# It has to end before READY does.
START: Final = _tune(
    0.078,
    "D5 - A4 D5 F#5 A5*2 F#5  G5 - D5 G5 B5 A5*2 G5  F#5 E5 F#5 A5 D6*4",
    "D3*2 A2*2 D3*2 F#3*2  G3*2 D3*2 G3*2 E3*2  A2*2 A3*2 D3*4",
)
INTERMISSION: Final = _tune(
    0.115,
    "G4 - C5 - E5 D#5 E5 G5  A5*2 G5 - E5*2 - -  F5 - A5 - D5 C#5 D5 F5  B4*2 D5 - G5*2 - - "
    "E5 G5 C6 G5 A5 F5 D5 F5  E5 - D5 B4 C5*4",
    "C3*2 G3*2 G2*2 G3*2  C3*2 G3*2 A2*2 A3*2  D3*2 A3*2 A2*2 F3*2  G2*2 G3*2 B2*2 G3*2 "
    "C3*2 E3*2 F3*2 D3*2  G3*2 G2*2 C3*4",
)
CLEARED: Final = _tune(0.08, "A4 D5 F#5 A5 - F#5 A5 D6*5", "D3*3 A3*2 A2*2 D3*5")
WON: Final = _tune(0.11, "D5 F#5 A5 D6*2 A5 B5*2 G5 C#6*2 A5 D6*6", "D3*3 F#3*3 G3*3 A3*3 D3*6")
GAME_OVER: Final = _tune(0.17, "A4 F4 G4 E4 F4 C#4 D4*4", "D3*2 C3*2 A#2 A2 D2*4")

TITLE: Final = _tune(
    0.125,
    "A4 D5 F#5 A5*2 F#5 G5 A5  B5*2 G5 D5 E5*2 - -  G4 C#5 E5 G5*2 E5 F#5 G5  A5*2 F#5 D5 A4*2 - - "
    "B4 D5 G5 B5*2 A5 G5 F#5  E5 F#5 G5 A5 A#5*2 B5 C#6  D6*2 A5 F#5 G5 E5 C#5 E5  D5*2 A5 - D6*4",
    "D3*2 A3*2 D3*2 F#3*2  G2*2 G3*2 E3*2 B2*2  A2*2 E3*2 A2*2 C#3*2  D3*2 A2*2 D3*2 F#3*2 "
    "G3*2 D3*2 G2*2 B2*2  A2*2 E3*2 F#3*2 A3*2  D3*2 F#3*2 A3*2 A2*2  D3*2 A2*2 D2*4",
)
PODIUM: Final = _tune(
    0.14,
    "G4 G4 C5*3 E5 D5 C5  G5*3 E5 G5*2 - -  A5 A5 C6*3 A5 G5 F5  E5 G5 D5 B4 C5*4",
    "C3*2 G2*2 C3*2 E3*2  G3*2 E3*2 C3*2 E3*2  F3*2 C3*2 A2*2 D3*2  G3*2 G2*2 C3*4",
)

# The two halves of a bite take turns.
CHOMPS: Final[tuple[Sound, ...]] = (
    (Voice(REEDY, 0.3, (Tone(0.095, 540, 190, 0.3),)),),
    (Voice(REEDY, 0.3, (Tone(0.095, 190, 500, 0.3),)),),
)
GHOST_EATEN: Final[Sound] = (
    Voice(HOLLOW, 0.34, tuple(Tone(0.12, 130 * n, 420 * n, 0.2) for n in (1, 1.5, 2.25, 3.4))),
)
FRUIT_EATEN: Final[Sound] = (
    Voice(ROUND, 0.45, slide(0.06, 700, 260, 1320) + notes("E6 A6*3", 0.06, 0.8)),
)
EXTRA_LIFE: Final[Sound] = (Voice(ROUND, 0.4, notes("D6 A6 D7*2 " * 3 + "A6 D7*4", 0.06, 0.7)),)
RECRUITED: Final[Sound] = (Voice(HOLLOW, 0.3, notes("E4 B4 E5*2", 0.06)),)
CAUGHT: Final[Sound] = (Voice(REEDY, 0.45, (Tone(0.22, 240, 55, 0.9),)),)
# He folds up for 1.2 s, and then pops.
DEATH: Final[Sound] = (
    Voice(
        HOLLOW,
        0.34,
        (
            *(Tone(0.15, 760 * 0.84**n, 950 * 0.84**n, 0.5) for n in range(8)),
            Tone(0.07, 160, 1500),
            Tone(0.28, 1500, 1400, 1.0),
        ),
    ),
)
FELL: Final[Sound] = (
    Voice(HOLLOW, 0.34, tuple(Tone(0.09, 700 * 0.76**n, 800 * 0.76**n, 0.5) for n in range(5))),
)
RESCUED: Final[Sound] = (Voice(ROUND, 0.42, notes("G4 C5 E5 G5 C6*3", 0.06, 0.6)),)
RESTARTED: Final[Sound] = (Voice(HOLLOW, 0.28, notes("E4 C4 - G4*2", 0.08)),)
BOUNCED: Final[Sound] = (Voice(ROUND, 0.45, (Tone(0.04, 120, 420), Tone(0.1, 420, 200, 0.9))),)
REFILLED: Final[Sound] = (Voice(ROUND, 0.35, notes("C5 D5 E5 G5 A5 C6 D6 E6 G6*2", 0.035, 0.5)),)
TIGHTENED: Final[Sound] = (Voice(REEDY, 0.3, notes("F#4 C5 F#4 C5 F#4 C5*2", 0.09, 0.2)),)
ROUND_ENDED: Final = _tune(0.1, "A4 - A4 D5*2 F#5 A5*4", "D3*3 A2*3 D3*4")
BLIP: Final[Sound] = (Voice(HOLLOW, 0.2, notes("A5", 0.045, 0.7)),)

# Loops. The siren gets higher and quicker as the dots go.
SIRENS: Final[tuple[Sound, ...]] = tuple(
    (Voice(ROUND, 0.13, slide(0.22 - 0.025 * n, 330 * 1.16**n, 560 * 1.16**n, 330 * 1.16**n)),)
    for n in range(5)
)
FRIGHT: Final[Sound] = (Voice(HOLLOW, 0.16, slide(0.07, 150, 330, 190, 420, 150)),)
EYES: Final[Sound] = (Voice(ROUND, 0.14, slide(0.06, 1100, 1900, 1500, 1250, 1100)),)
