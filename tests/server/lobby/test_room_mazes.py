"""Mazes that a room's owner sends, and random ones."""

import zlib

import pytest

from pacnet_server.lobby import maze_library
from pacnet_shared.mazes.generator import generate
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import NEW_GAME
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, PACMAN
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import LOBBY, PLAY
from tests.peers import Ledger, Stage
from tests.simulation import World

MINE = shipped_maze("orbit").text


def owner(stage=None):
    stage = stage or Stage()
    return stage, stage.join("Ann", PACMAN, room="den", person=b"ann")


def send(peer, text, name="mine", times=1):
    packed = text if isinstance(text, bytes) else zlib.compress(text.encode())
    peer.send(m.SendMaze(name, packed))
    peer.send(m.Configure(Settings(), [name] * times))


@pytest.mark.parametrize("name", ["mine", "compact", "../../scores.db"])
def test_a_sent_maze_is_read_between_ticks_and_reaches_the_guests(name):
    stage, ann = owner()
    bob = stage.join("Bob", BLINKY, room="den")
    send(ann, MINE, name)
    ann.send(m.Say("after"))
    stage.tick()
    assert len(bob.all(m.Start)) == 1 and not bob.all(m.Chat)
    stage.tick(30)
    assert bob.last(m.Start).mazes == [MINE] and bob.last(m.RoomView).mazes == [name]
    assert bob.heard.index(bob.last(m.Chat)) > bob.heard.index(bob.last(m.Start))


def test_a_sent_maze_is_read_once_for_all_who_return_after_a_restart(monkeypatch):
    stage, ann = owner()
    send(ann, MINE, times=2)
    stage.tick(60)
    stage.restart()
    read, real = [], maze_library.read_in_steps
    monkeypatch.setattr(maze_library, "read_in_steps", lambda *text: read.append(1) or real(*text))
    party = [stage.join("P", ANY_SEAT, room="den") for _ in range(20)]
    stage.tick(90)
    assert all(each.last(m.Start).mazes == [MINE] * 2 for each in party) and len(read) == 2


@pytest.mark.parametrize(
    ("text", "times", "words"),
    [
        (b"not zlib", 1, "damaged"),
        (zlib.compress(b"\xff\xfe"), 1, "damaged"),
        (zlib.compress(MINE.encode())[:-9], 1, "damaged"),
        ("#" * 3_000_000, 1, "at most 16 KiB"),
        (generate(1, (64, 64)), 8, "at most 16 KiB"),
        ("#\n" * 8000, 1, "at most 256 lines"),
        ("#####\n#...#\n#####\n", 1, "Pac-Man"),
    ],
    ids=["junk", "binary", "cut", "bomb", "too many", "tall", "unplayable"],
)
def test_a_bad_maze_is_refused_with_its_cause_and_the_game_goes_on(text, times, words):
    stage, ann = owner()
    send(ann, text, times=times)
    stage.tick(30)
    assert words in ann.refusal.text and len(ann.all(m.Start)) == 1 and ann.is_in


def test_only_the_owner_sends_mazes_and_not_without_end():
    stage, ann = owner()
    bob = stage.join("Bob", BLINKY, room="den")
    send(bob, MINE)
    assert "Only Ann" in bob.refusal.text
    for seed in range(4):
        ann.send(m.Configure(Settings(), [f"random:{seed}"] * 8))
    stage.play(5, ann)
    assert "too many new mazes" in ann.refusal.text


def test_a_sender_who_leaves_meanwhile_changes_nothing():
    stage, ann = owner()
    bob = stage.join("Bob", BLINKY, room="den")
    send(ann, MINE)
    ann.send(m.Bye())
    stage.tick(30)
    assert len(bob.all(m.Start)) == 1


def test_a_seed_gives_its_maze_and_a_bad_seed_its_reason():
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den", mazes=["random:7"])
    bob = stage.join("Bob", PACMAN, room="attic", mazes=["random:x"])
    bob.send(m.AskMaze("compact"))
    stage.tick(30)
    assert ann.last(m.Start).mazes == [read_maze(generate(7)).text]
    assert bob.refusal.reason == m.NO_ENTRY and "whole number" in bob.refusal.text
    assert bob.last(m.MazeText).text == shipped_maze("compact").text


def test_every_random_game_counts_in_one_ranking():
    ledger = Ledger()
    stage = Stage({"scores": ledger}, mazes=("random",))
    ann = stage.join("Ann", PACMAN)
    stage.tick(30)
    for _ in range(2):
        stage.play(4, ann)
        ann.ask(NEW_GAME)
    ledger.commit()
    assert len(ledger.rows) == 2 and len({row[0] for row in ledger.rows}) == 1
    assert len({each.mazes[0] for each in ann.all(m.Start)}) == 2


def test_random_is_a_new_maze_each_game_and_pacman_still_goes_round():
    world = World(settings=Settings(lives=1), mazes=("random",))
    screens = [world.join(name, ANY_SEAT) for name in ("Ann", "Bob", "Cy")]
    mazes, pacmen = set(), []
    for _ in screens:
        world.run_until(lambda: screens[0].session.state.phase == PLAY)
        state = world.room().state
        mazes.add(state.maze.text)
        pacmen.append(state.pacman.driver)
        world.run_until(lambda: screens[0].session.state.phase == LOBBY, most_s=90)
        assert screens[0].session.state.score == state.score > 0
        for screen in screens:
            screen.session.ask.set_ready(True)
    assert len(mazes) == 3 and pacmen == [screen.player for screen in screens]
    assert not any(screen.session.desyncs for screen in screens)
