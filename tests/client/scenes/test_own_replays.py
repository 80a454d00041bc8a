"""The player's own copy of a game that sets a high score is kept for good."""

import pytest

from pacnet_client.desktop.child_server import Listening
from pacnet_shared.rules.settings import Settings
from tests.client.ui_world import arrive, open_world, until_play


class Table:
    """High scores that are saved at once."""

    def __init__(self, *points):
        self.rows = [("Bo", each, 1) for each in points]

    def best(self, board):
        return sorted(self.rows, key=lambda row: -row[1])[:10]

    def submit(self, board, name, points, level, replay, saved):
        self.rows.append((name, points, level))
        saved(sum(row[1] >= points for row in self.rows))


@pytest.mark.parametrize("ending", ["game over", "new game", "leaving"])
@pytest.mark.parametrize(
    ("own_server", "better_scores", "kept"), [(True, 9, 1), (True, 10, 0), (False, 0, 0)]
)
def test_a_top_ten_game_on_ones_own_server_is_kept(ui, ending, own_server, better_scores, kept):
    table = Table(*[9000] * better_scores)
    world = open_world(ui, settings=Settings(lives=1), services={"scores": table})
    room = arrive(ui)
    if own_server:
        room.stay.listening = Listening(1, "", (), ())
    ui.desktop.window.present = ui.shell._draw = lambda *_: None
    until_play(ui)
    ui.wait(1)
    if ending == "leaving":
        room.leave()
    else:
        if ending == "new game":
            room.session.ask.new_game()
        ui.until(lambda: len(table.rows) > better_scores)
        ui.wait(0.5)
    room.stay.recording.close()
    world.run(0.2)
    assert len(table.rows) == better_scores + 1
    assert len(list((ui.desktop.folders.replays / "kept").glob("*"))) == kept
