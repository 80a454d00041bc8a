"""The editor without its screen."""

import random
from pathlib import Path

import pytest

from pacnet_client.desktop.maze_files import MazesOnDisk
from pacnet_client.scenes.editor import tools
from pacnet_client.scenes.editor.brush import Brush
from pacnet_client.scenes.editor.document import Document
from pacnet_client.scenes.editor.draft import draft_of_file, draft_of_maze
from pacnet_client.scenes.editor.verdict import judge
from pacnet_shared.geometry import Cell
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import classic, shipped_maze, shipped_names
from pacnet_shared.steps import finish
from tests.shared.odd_mazes import assert_sound, fields_of

TOOL = {tool.name: tool for tool in tools.TOOLS}
HEAD = "; Mine, all mine\nColor =  red\n\n# Pinky is keen\npinky ahead: 6\n\n"
RING = "#######\n#P...o#\n#.###.#\n#.....#\n#######\n"


def draft(text):
    return draft_of_file(text)[0]


def use(name, before, col, row, mirror=False):
    return tools.apply(TOOL[name], before, Cell(col, row), mirror)


def verdict(each):
    return finish(judge(each))


@pytest.fixture
def files(tmp_path):
    return MazesOnDisk(tmp_path / "mazes")


def test_comments_and_settings_are_kept_as_typed():
    edited = use("Energizer", draft(HEAD + RING), 1, 3, mirror=True)
    assert edited.text == HEAD + RING.replace("#.....#", "#o...o#")
    assert edited.with_setting("colour", "pink").head[1] == "Color =  pink"


@pytest.mark.parametrize("name", shipped_names())
def test_a_copy_of_a_shipped_maze_is_that_maze_with_few_settings(name):
    copy = draft_of_maze(shipped_maze(name))
    assert fields_of(verdict(copy).maze) == fields_of(shipped_maze(name))
    assert "ghosts" not in copy.settings()


def test_a_setting_that_pins_a_start_gives_way_to_the_brush_and_stays_as_a_comment():
    pinned = draft(classic().text)
    assert use("Wall", pinned, 1, 1).head == pinned.head
    moved = use("Pac-Man", pinned, 13, 29, mirror=True)
    assert "; pacman: 13.5,23 left" in moved.head
    assert verdict(moved).maze.pacman_start[:2] == (111, 236)


def test_the_house_is_built_with_a_way_round_it_and_can_be_moved():
    first = tools.new_draft(28, 31, " ")
    moved = use("House", first, 6, 5)
    assert len(moved.grid.find("-")) == 2
    assert verdict(first).maze.gates[0] != verdict(moved).maze.gates[0]
    assert set(moved.rows[14][10:18]) == {"#"}


def test_a_tunnel_is_cut_to_the_first_corridor_and_shut_again():
    before = draft("#########\n##P....##\n##.###.##\n##.....##\n#########")
    opened = use("Tunnel", before, 0, 2)
    assert opened.rows[2] == "  .###.  "
    assert "tunnels: rows 2\n" in verdict(opened).maze.text
    assert use("Tunnel", opened, 8, 2).rows[2] == "# .###. #"
    assert "tunnels: cols 2,6\n" in verdict(use("Tunnel", before, 2, 0, mirror=True)).maze.text


def test_filling_leaves_the_house_the_voids_and_the_tunnels_mouths_empty():
    filled = tools.filled_with_dots(draft_of_maze(classic()))
    assert verdict(filled).maze.dot_count == 300 - 2 - 2


def test_resizing_keeps_the_border_and_moves_the_settings_with_the_grid():
    before = draft(classic().text)
    wider = tools.heightened(tools.widened(before, 1, mirror=True), 1)
    maze = verdict(wider).maze
    assert (maze.width, maze.height, maze.pacman_start.x) == (30, 32, 111 + 8)
    assert tools.heightened(tools.widened(wider, -1, mirror=True), -1) == before
    largest, least = tools.new_draft(64, 64, "#"), draft(RING)
    assert tools.heightened(tools.widened(largest, 1, mirror=False), 1) == largest
    assert tools.heightened(least, -1) == least


def test_every_fault_is_found_with_its_tiles():
    broken = draft("fruit: 0,0\n#########\n#P..#.#o#\n#.#-#####\n#.......#\n#########")
    found = [(set(fault.cells), fault.setting_line) for fault in verdict(broken).faults]
    assert found == [({(5, 1), (7, 1)}, 0), ({(3, 2)}, 0), ({(0, 0)}, 1)]


def test_faults_are_placed_rightly_when_the_edges_are_blank():
    blanked = draft("#######\n#######\n##P.#.#\n#######").painted(
        {Cell(col, row): " " for col in range(7) for row in range(4) if 0 in (col, row)}
    )
    assert verdict(blanked).faults[0].cells == {(5, 2)}


def test_random_edits_are_judged_as_the_saved_file_is_read_and_can_all_be_undone(files):
    dice, playable = random.Random(1), 0
    for start in (draft(shipped_maze("compact").text), tools.new_draft(9, 9, " "), draft("P.")):
        document = Document(files, start)
        brush = Brush(document)
        for _ in range(120):
            brush.tool, brush.mirror = dice.choice(tools.TOOLS), dice.random() < 0.5
            brush.move_to(Cell(dice.randrange(-1, 18), dice.randrange(-1, 16)))
            brush.press()
            brush.move_to(Cell(brush.cursor.col + dice.randint(-2, 2), brush.cursor.row + 1))
            brush.lift()
            document.edit(tools.widened(document.draft, dice.choice((-1, 1)), brush.mirror))
            seen = verdict(document.draft)
            assert bool(seen.faults) == (seen.maze is None)
            if seen.maze:
                playable += 1
                assert_sound(read_maze(document.draft.text))
            else:
                document.undo()
                document.undo()
        last = document.draft
        for step in [document.undo] * 240:
            step()
        assert document.draft == start
        while document.draft != last:
            document.redo()
    assert playable > 30


def test_a_stroke_has_no_gaps_and_is_one_step_to_undo(files):
    document = Document(files, draft("#########\n#P#######\n" + "#########\n" * 4))
    brush = Brush(document)
    brush.tool, brush.mirror = TOOL["Dot"], False
    brush.press()
    brush.move_to(Cell(7, 4))
    brush.lift()
    assert verdict(document.draft).maze.dot_count == 6 + 3
    document.undo()
    assert not document.is_changed


def test_unsaved_work_outlives_a_crash_and_saving_clears_it(files, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(HEAD + RING)
    crashed = Document.of_file(files, files.read(path))
    crashed.edit(use("Energizer", crashed.draft, 3, 3))
    crashed.protect()
    (unsaved,) = files.unsaved()
    document = Document.recovered(files, unsaved)
    assert (document.draft, len(files.unsaved())) == (crashed.draft, 1)
    assert not document.would_overwrite(path)
    document.save(path)
    assert (path.read_text(), files.unsaved()) == (crashed.draft.text, [])
    (backup,) = (tmp_path / "mazes" / "backups").iterdir()
    assert backup.read_text() == HEAD + RING


def test_a_file_that_someone_else_changed_is_noticed(files, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(RING)
    document = Document.of_file(files, files.read(path))
    path.write_text(HEAD + RING)
    assert document.would_overwrite(path)


def test_another_games_file_is_edited_as_a_copy(files, tmp_path):
    path = tmp_path / "theirs.board"
    path.write_text('{"class": "x"}\n---\n%%%%%\n%0.1%\n%%%%%\n')
    document = Document.of_file(files, files.read(path))
    assert document.file is None
    assert read_maze(document.draft.text).rows[1] == "#P.G#"


@pytest.mark.parametrize("name", ["../../up", "C:\\x", "CON", "", "a/b", "random:7", "迷路"])
def test_a_mazes_name_never_leads_out_of_the_folder_or_over_another(files, tmp_path, name):
    first, same, other = (Path(files.keep_copy(name, text)) for text in (RING, RING, HEAD + RING))
    assert first == same != other
    assert first.parent == other.parent == tmp_path / "mazes"
    assert first.stem != "con"
    assert first.read_text() == RING
