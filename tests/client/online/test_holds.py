"""Which delays the lead allows for."""

import random

import pytest

from pacnet_client.online.holds import Holds

USUAL_TICKS = 500


class Wire:
    """Ten packets a second each way."""

    def __init__(self):
        self.holds = Holds()
        self.now_s = 0.0
        self.run(4)

    def pass_packets(self, up_ticks=0, down_ticks=0):
        """Returns how much more than the usual delay the clock is told."""
        self.now_s += 0.1
        self.holds.note_down(down_ticks, self.now_s)
        return self.holds.allow_for(USUAL_TICKS + up_ticks, self.now_s) - USUAL_TICKS

    def run(self, seconds):
        return [self.pass_packets() for _ in range(10 * seconds)][-1]

    def hold(self, *lengths_ticks, up=True, down=True):
        for ticks in lengths_ticks:
            self.pass_packets(ticks * up, ticks * down)
            allowed_ticks = self.run(2)
        return allowed_ticks


@pytest.mark.parametrize(
    ("lengths_ticks", "allowed_ticks"),
    [((7, 7), 0), ((7, 7, 7), 8), ((30, 4, 12, 7, 5), 8), ((40, 40, 40), 15), ((2, 2, 2), 0)],
)
def test_the_lead_allows_for_a_hold_that_has_come_three_times(lengths_ticks, allowed_ticks):
    assert Wire().hold(*lengths_ticks) == allowed_ticks


def test_holds_are_forgotten_after_half_a_minute():
    wire = Wire()
    wire.hold(7, 7, 7)
    assert (wire.run(23), wire.run(2)) == (8, 0)


def test_the_packets_of_one_hold_count_once():
    wire = Wire()
    for ticks in (24, 18, 12, 6):
        wire.pass_packets(ticks, ticks)
    assert wire.run(1) == 0


def test_a_line_that_slows_is_not_taken_for_holds():
    wire, dice = Wire(), random.Random(1)
    for slower_ticks in [0] * 40 + [4] * 100:
        wire.pass_packets(*(slower_ticks + dice.uniform(-1, 1) for _ in range(2)))
        assert wire.holds.ticks == 0


def test_holds_on_the_way_up_alone_are_allowed_for():
    assert Wire().hold(7, 7, 7, down=False) == 8


def test_a_server_that_stalls_is_not_taken_for_holds_unless_inputs_are_late():
    wire = Wire()
    assert wire.hold(7, 7, 7, up=False) == 0
    wire.holds.note_late_input()
    assert wire.run(1) == 8


def test_jitter_is_not_taken_for_holds():
    wire, dice, allowed_ticks = Wire(), random.Random(1), []
    for _ in range(1200):
        wire.pass_packets(dice.uniform(-3, 3), dice.uniform(-3, 3))
        allowed_ticks.append(wire.holds.ticks)
    # The first of it comes as a change from a steady line.
    assert not any(allowed_ticks[400:])
