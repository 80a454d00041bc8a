"""The rules against the arcade's traces and tables."""

import csv
import json
from pathlib import Path

import pytest

from pacnet_client.offline.simulate import frames, read_script, simulate
from pacnet_shared.geometry import DIRECTION_NAMES, centre_of
from pacnet_shared.rules import fright, levels
from pacnet_shared.rules.ghosts import look_ahead
from pacnet_shared.rules.scoring import FRUIT_POINTS
from pacnet_shared.rules.seats import SEAT_TABLE, WISHES
from pacnet_shared.rules.state import LEAVING, NOWHERE, ROAMING
from pacnet_shared.rules.targeting import decide, target_of
from tests.games import playing

DATA = Path(__file__).parents[2] / "data"
TRACES = sorted((DATA / "traces").glob("*.json"))


def rows(name):
    return list(csv.DictReader((DATA / name).read_text().splitlines()))


def test_all_six_traces_are_here():
    assert len(TRACES) == 6


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
def test_simulate_matches_the_trace(path):
    trace = json.loads(path.read_text())
    assert simulate(trace) == {
        key: trace[key] for key in ("caught", "cleared_frame", "score", "pixels")
    }


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
def test_every_tile_and_release_matches_the_trace(path):
    trace = json.loads(path.read_text())
    tiles, released, outside = {}, {}, {}
    for frame, state in frames(*read_script(trace)):
        for name, actor in zip([seat.word for seat in SEAT_TABLE], state.actors(), strict=False):
            place = getattr(actor, "place", ROAMING)
            if actor.seat > 1 and place == LEAVING:
                released.setdefault(name, frame)
            if actor.seat > 1 and place == ROAMING:
                outside.setdefault(name, frame)
            cell = [actor.x >> 3, (actor.y >> 3) + 3]
            seen = tiles.setdefault(name, [[frame, *cell]])
            if actor.tile != NOWHERE and seen[-1][1:] != cell:
                seen.append([frame, *cell])
    assert released == trace["released_frame"]
    assert outside == trace["outside_frame"]
    assert tiles == trace["tiles"]


@pytest.mark.parametrize("row", rows("ghost-decisions.csv"), ids=lambda row: row["id"])
def test_ghost_decision(row):
    def cell(name):
        return int(row[f"{name}_col"]), int(row[f"{name}_row"]) - 3

    state = playing()
    state.mode_switches = int(row["mode"] == "chase")
    state.elroy = int(row["mode"] == "scatter_elroy")
    state.pacman.x, state.pacman.y = centre_of(*cell("pac"))
    state.pacman.heading = DIRECTION_NAMES.index(row["pac_heading"])
    state.ghosts[0].decision_tile = state.maze.tile_of(*cell("blinky"))
    ghost = state.actor(WISHES[row["ghost"]])
    ghost.heading = DIRECTION_NAMES.index(row["heading"])
    look_ahead(ghost, state.maze.tile_of(*cell("tile")))
    decide(state, ghost)
    assert target_of(state, ghost) == cell("target")
    assert DIRECTION_NAMES[ghost.plan] == row["exit"]


@pytest.mark.parametrize("row", rows("levels.csv"), ids=lambda row: row["level"])
def test_level_table(row):
    level = levels.level_row(int(row["level"]))
    ours = {
        "bonus_symbol": levels.FRUIT_NAMES[level.fruit],
        "bonus_points": FRUIT_POINTS[level.fruit],
        "pac_speed_pct": level.pacman_pct[levels.NORMAL],
        "ghost_speed_pct": level.ghost_pct[levels.NORMAL],
        "ghost_tunnel_speed_pct": level.ghost_pct[levels.TUNNEL],
        "elroy1_dots_left": level.elroy_dots,
        "elroy1_speed_pct": level.ghost_pct[levels.ELROY_1],
        "elroy2_dots_left": level.elroy_dots // 2,
        "elroy2_speed_pct": level.ghost_pct[levels.ELROY_2],
        "fright_seconds": level.fright_s,
        "fright_flashes": count_flashes(int(row["level"])),
    }
    if level.fright_s:
        ours["fright_pac_speed_pct"] = level.pacman_pct[levels.FRIGHT]
        ours["fright_ghost_speed_pct"] = level.ghost_pct[levels.FRIGHT]
    assert {key: str(value) for key, value in ours.items()} == {key: row[key] for key in ours}
    for gait, pct in enumerate(level.ghost_pct):
        assert sum(is_step for is_step, _ in level.ghost_cycles[gait]) * 5 == pct


def count_flashes(level):
    state = playing(start_level=level)
    fright.begin_fright(state)
    flashes = 0
    while True:
        for _ in range(2):
            fright.count_fright_down(state)
            if not state.fright_passes:
                return flashes
        was_white = state.flash_white
        fright.flash(state)
        flashes += state.flash_white and not was_white
