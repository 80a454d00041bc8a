"""The maze picker, and a player's own maze on someone else's server."""

import pygame
import pytest

from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.mazes.generator import generate
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.rules.seats import ANY_SEAT
from tests.client.ui_world import arrive, open_world

RING = "#######\n#P...o#\n#.###.#\n#....G#\n#######\n"


@pytest.fixture
def folder(ui):
    ui.desktop.folders.mazes.mkdir(parents=True)
    return ui.desktop.folders.mazes


def open_picker(ui):
    ui.tap("escape")
    ui.choose("Change game")
    ui.choose("Classic")
    ui.choose("Maze")


def pick_and_apply(ui, label):
    ui.choose(label)
    ui.choose("Apply")
    ui.wait(0.5)


def test_the_owner_sends_their_maze_and_it_does_not_hide_the_servers_of_that_name(ui, folder):
    (folder / "mine.txt").write_text(f"name: classic\n{RING}")
    world = open_world(ui, as_host=True)
    room, friend = arrive(ui), world.join("Bo", ANY_SEAT)
    open_picker(ui)
    pick_and_apply(ui, "mine")
    assert friend.session.state.maze.rows == read_maze(RING).rows
    open_picker(ui)
    ui.tap("escape")
    assert [maze.text for maze in ui.top.form.mazes] == [room.state.maze.text]
    ui.choose("Maze")
    pick_and_apply(ui, "Classic")
    assert friend.session.state.maze.text == classic().text


def test_a_guest_keeps_a_copy(ui, folder):
    world, maze = open_world(ui), read_maze(RING, "../Bo's ring")
    world.join("Bo", ANY_SEAT).session.enter_room("den", mazes=[maze])
    world.run(0.5)
    arrive(ui, room="den")
    ui.tap("escape")
    ui.choose("Keep this maze")
    assert load_maze(str(folder / "bo-s-ring.txt")).text == maze.text


def test_a_maze_is_for_a_room_that_the_command_makes_and_otherwise_says_so(ui):
    open_world(ui)
    maze, said = read_maze(RING), []
    room = arrive(ui, room="den", mazes=(maze,), terminal=said.append)
    assert (room.state.maze.text, said) == (maze.text, [])
    ui.app.quit()
    room = arrive(ui, mazes=(maze,), terminal=said.append)
    assert room.state.maze.name == "classic"
    assert "keeps its own maze" in said[0]


def test_the_servers_own_mazes_and_random_ones_have_previews(ui):
    theirs = read_maze(RING, "cellar")
    open_world(ui, as_host=True)._options.maze_menu["cellar"] = lambda: theirs
    room = arrive(ui)
    open_picker(ui)
    ui.focus("Cellar")
    ui.until("10 dots")
    ui.choose("Type a seed")
    ui.type("random:7")
    ui.tap("return")
    ui.choose("Apply")
    ui.wait(0.5)
    assert room.state.maze.text == read_maze(generate(7)).text
    open_picker(ui)
    assert ui.top.menu.focused().value == "7"
    pick_and_apply(ui, "Random")
    open_picker(ui)
    assert ui.top.menu.focused().label == "Random"


def test_a_file_that_cannot_be_played_is_listed_with_its_fault(ui, folder):
    (folder / "half done.txt").write_text(RING.replace("P", "."))
    ui.start(MainMenuScene(ui.app))
    ui.choose("Practice")
    ui.choose("Maze")
    ui.focus("half done")
    assert ui.shows("Not playable yet")
    ui.tap("return")
    assert ui.shows("no Pac-Man start")
    ui.tap("escape")
    ui.choose("Orbit")
    assert list(ui.app.scenes)[1].state.maze is shipped_maze("orbit")


def test_a_dropped_maze_can_be_kept_and_is_chosen_where_one_is_being_chosen(ui, folder, tmp_path):
    path = tmp_path / "ring.lay"
    path.write_text(f"; by Bo\n{RING}")
    ui.start(MainMenuScene(ui.app))
    ui.post(pygame.DROPFILE, file=str(path))
    ui.choose("Add to my mazes")
    assert (folder / "ring.txt").read_text() == path.read_text()
    ui.tap("escape")
    ui.choose("Host a game")
    ui.post(pygame.DROPFILE, file=str(path))
    assert [maze.name for maze in ui.top.form.mazes] == ["ring"]
    ui.post(pygame.DROPFILE, file=str(tmp_path))
    assert ui.shows("cannot read")
