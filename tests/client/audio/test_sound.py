import time
from itertools import pairwise

import pygame
import pytest

from pacnet_client.audio import sounds
from pacnet_client.audio.speaker import Speaker, loop_for
from pacnet_client.audio.synth import RATE_HZ, ROUND, Voice, notes, synthesise
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules import timing
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.state import EYES, OVER, READY
from tests.games import playing

LOOPS = (*sounds.SIRENS, sounds.FRIGHT, sounds.EYES)


@pytest.fixture
def driver(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.mixer.quit()


def seconds(sound):
    return max(sum(tone.seconds for tone in voice.tones) for voice in sound)


def pitch_hz(samples):
    return sum(a <= 0 < b for a, b in pairwise(samples)) * RATE_HZ / len(samples)


def playing_now():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [channel.get_sound() for channel in channels if channel.get_busy()]


def is_playing(*expected):
    """Sounds are known by their length."""
    lengths = sorted(sound.get_length() for sound in playing_now())
    return lengths == pytest.approx(sorted(map(seconds, expected)), abs=0.008)


def test_notes_are_in_tune():
    for name, hz in (("A4", 440), ("C4", 261.6), ("F#5", 740)):
        assert pitch_hz(synthesise([Voice(ROUND, 0.5, notes(name, 1))])) == pytest.approx(
            hz, abs=1.5
        )


def test_tunes_end_before_their_scenes_do():
    for sound, ticks in (
        (sounds.START, timing.READY_TICKS),
        (sounds.DEATH, timing.DEATH_ANIMATION_TICKS),
        (sounds.INTERMISSION, timing.INTERMISSION_TICKS),
        (sounds.WON, timing.OVER_TICKS),
    ):
        assert 1 < len(synthesise(sound)) / RATE_HZ <= ticks / TICKS_PER_S


def test_effects_do_not_click_and_loops_have_no_seam():
    for sound in (sounds.START, sounds.DEATH, sounds.FRUIT_EATEN, sounds.BLIP, *sounds.CHOMPS):
        samples = synthesise(sound)
        assert samples[0] == samples[-1] == 0 < max(samples)
    for loop in LOOPS:
        samples = synthesise(loop)
        assert abs(samples[0] - samples[-1]) <= max(abs(b - a) for a, b in pairwise(samples))


def test_the_siren_rises_as_the_dots_go():
    state, pitches = playing(), []
    for state.dots_left in (244, 180, 120, 60, 1):
        pitches.append(pitch_hz(synthesise(loop_for(state))))
    assert all(higher > lower * 1.1 for lower, higher in pairwise(pitches))


def test_the_loop_follows_the_game(driver):
    speaker, state = Speaker(1), playing()
    speaker.follow(state)
    assert is_playing(sounds.SIRENS[0])
    begin_fright(state)
    speaker.follow(state)
    assert is_playing(sounds.FRIGHT)
    state.ghosts[0].place = EYES
    speaker.follow(state)
    assert is_playing(sounds.EYES)
    state.paused = True
    speaker.follow(state)
    assert is_playing()
    state.paused = False
    state.enter(READY)
    assert loop_for(state) is loop_for(None) is None


def test_a_loop_yields_to_an_effect_and_resumes(driver):
    speaker, state = Speaker(1), playing()
    speaker.follow(state)
    speaker.play([Event(kinds.ATE_FRUIT, 1)])
    speaker.follow(state)
    assert is_playing(sounds.FRUIT_EATEN)
    while playing_now():
        time.sleep(0.01)
    speaker.follow(state)
    assert is_playing(sounds.SIRENS[0])


def test_an_extra_life_is_heard_over_the_ghost_that_earned_it(driver):
    Speaker(1).play([Event(kinds.EXTRA_LIFE, 1), Event(kinds.ATE_GHOST, 1)])
    assert is_playing(sounds.EXTRA_LIFE, sounds.GHOST_EATEN)


@pytest.mark.parametrize(("won", "tune"), [(True, sounds.WON), (False, sounds.GAME_OVER)])
def test_a_game_ends_with_the_right_tune(driver, won, tune):
    speaker, state = Speaker(1), playing()
    state.enter(OVER)
    state.won = won
    speaker.play([Event(kinds.GAME_ENDED, 1)])
    speaker.follow(state)
    assert is_playing()
    for _ in range(TICKS_PER_S):
        speaker.follow(state)
    assert is_playing(tune)


def test_a_late_tune_is_dropped_with_its_game(driver):
    speaker, state = Speaker(1), playing()
    state.enter(READY)
    speaker.play([Event(kinds.GAME_BEGAN, 1)])
    speaker.follow(None)
    for _ in range(TICKS_PER_S):
        speaker.follow(state)
    assert is_playing()


def test_prepared_sounds_are_not_made_again_in_play(driver, monkeypatch):
    speaker = Speaker(1)
    # One that is wanted half way through is finished there and then.
    assert speaker.prepare()
    speaker.play([Event(kinds.ATE_DOT, 1)])
    assert is_playing(sounds.CHOMPS[0])
    while speaker.prepare():
        pass
    monkeypatch.setattr(pygame.mixer, "Sound", lambda **_: pytest.fail("a sound was made in play"))
    speaker.follow(playing())
    for name, kind in vars(kinds).items():
        if name.isupper() and isinstance(kind, int):
            speaker.play([Event(kind, 1)])
    assert playing_now()


def test_a_screen_s_tune_is_made_over_many_frames_and_ends_with_the_screen(driver):
    speaker = Speaker(1)
    frames = 0
    while not playing_now():
        speaker.play_tune(sounds.PODIUM)
        frames += 1
    assert frames > 10 and is_playing(sounds.PODIUM)
    speaker.play_tune(None)
    assert is_playing()
    speaker.play_tune(sounds.PODIUM)
    assert is_playing(sounds.PODIUM)


@pytest.mark.parametrize("tune", [sounds.TITLE, sounds.PODIUM])
def test_a_tune_s_two_voices_end_together(tune):
    melody, bass = (seconds([voice]) for voice in tune)
    assert melody == pytest.approx(bass)


def test_muting_silences_what_is_already_playing(driver):
    speaker = Speaker(1)
    speaker.follow(playing())
    assert [sound.get_volume() for sound in playing_now()] == [1]
    speaker.set_volume(0)
    speaker.play([Event(kinds.ATE_GHOST, 1)])
    assert [sound.get_volume() for sound in playing_now()] == [0, 0]


def test_no_audio_device_means_silence(driver, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker(1)
    speaker.set_volume(0.5)
    speaker.play([Event(kind, 1) for kind in range(kinds.RECRUITED + 1)])
    speaker.follow(playing())
    speaker.blip()
    assert pygame.mixer.get_init() is None
