import pytest
from twisted.internet.task import Clock

from pacnet_server.net.ticker import MOST_CATCH_UP_TICKS, Ticker


@pytest.mark.parametrize(
    ("stall_s", "caught_up", "skipped"), [(0.505, 30, 0), (10.005, MOST_CATCH_UP_TICKS, 564)]
)
def test_a_stall_is_caught_up_only_so_far_and_then_the_pace_is_sixty(stall_s, caught_up, skipped):
    clock, ticks = Clock(), []
    ticker = Ticker(clock, lambda: False, ticks.append, lambda: False, clock.seconds)
    clock.advance(0)
    clock.advance(stall_s)
    assert (len(ticks) - 1, ticker.skipped_ticks) == (caught_up, skipped)
    clock.pump([0.001] * 1000)
    assert len(ticks) - 1 == caught_up + 60
