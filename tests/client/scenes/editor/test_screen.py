"""The editor, as a person uses it."""

from functools import partial
from itertools import count

import pygame
import pytest

from pacnet_client.cli import main
from pacnet_client.render import palette
from pacnet_client.scenes.editor.draft import draft_of_maze
from pacnet_client.scenes.editor.grid_view import GridView
from pacnet_client.scenes.editor.scene import EditorScene
from pacnet_client.scenes.editor.start import EditorStartScene
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.geometry import Cell

RING = "; My ring\n#######\n#P...o#\n#.###.#\n#.....#\n#######\n"


@pytest.fixture
def editor(ui):
    ui.start(MainMenuScene(ui.app))
    ui.choose("Maze editor")
    ui.choose("Solid rock")
    return ui.top


def drag(ui, *cells):
    first, *rest = (ui.top.view.rect_of(Cell(*cell)).center for cell in cells)
    ui.post(pygame.MOUSEBUTTONDOWN, pos=first, button=pygame.BUTTON_LEFT)
    for pos in rest:
        ui.post(pygame.MOUSEMOTION, pos=pos, buttons=(1, 0, 0))
    ui.post(pygame.MOUSEBUTTONUP, pos=[first, *rest][-1], button=pygame.BUTTON_LEFT)


def chord(ui, letter):
    ui.key_event(pygame.KEYDOWN, letter, mod=pygame.KMOD_CTRL)
    ui.release(letter)


def save_as(ui, name):
    chord(ui, "s")
    ui.type(name)
    ui.tap("return")


def test_drawing_with_the_mouse_marks_faults_until_they_are_mended(ui, editor):
    ui.click("Dot")
    drag(ui, (1, 1), (1, 17))
    assert ui.shows("cannot reach this dot")
    for cell in (Cell(1, 5), Cell(26, 5)):
        assert ui.pixels_of(palette.RED, editor.view.rect_of(cell))
    ui.tap("p")
    assert ui.shows("cannot be played yet")
    ui.tap("escape")
    drag(ui, (1, 17), (9, 17))
    assert ui.shows("Playable")
    assert not ui.pixels_of(palette.RED, editor.view.rect_of(Cell(1, 5)))

    # Redrawing only what changed gives the same picture as drawing it all.
    pictures = []
    for view in (editor.view, GridView(ui.desktop.now_s)):
        surface = pygame.Surface(ui.surface.size)
        view.draw(surface, editor.view.rect.copy(), editor.document.draft, editor.verdict)
        pictures.append(pygame.image.tobytes(surface, "RGB"))
    assert pictures[0] == pictures[1]

    ui.tap("p")
    assert ui.top.state.maze.rows == editor.document.draft.rows
    ui.tap("escape")
    save_as(ui, "Back yard")
    saved = load_maze(str(ui.desktop.folders.mazes / "back-yard.txt"))
    assert (saved.name, saved.rows) == ("Back yard", editor.document.draft.rows)


def test_an_edit_that_changes_every_wall_is_drawn_over_several_frames(editor):
    def picture(view):
        surface = pygame.Surface((400, 400))
        view.draw(surface, surface.get_rect(), draft, editor.verdict)
        return pygame.image.tobytes(surface, "RGB")

    draft, view = draft_of_maze(load_maze("classic")), GridView(partial(next, count(0, 0.0001)))
    picture(view)
    draft = draft.painted({Cell(3, 2): ".", Cell(3, 3): "."})
    frames = [picture(view)]
    while not view.shows(draft):
        frames.append(picture(view))
    assert len(frames) > 3 and frames[-1] == picture(GridView(lambda: 0))


def test_keys_and_pad_draw_undo_and_resize(ui, editor):
    ui.tap("2")
    ui.hold("space")
    ui.tap("right", "right")
    ui.release("space")
    ui.tap("right")
    assert editor.document.draft.rows[1] == f"#...{'#' * 20}...#"
    chord(ui, "z")
    assert not editor.document.is_changed
    chord(ui, "y")
    ui.pad("x", "rightshoulder", "rightshoulder", "a")
    assert editor.document.draft.rows[1] == f"#...o{'#' * 19}...#"
    ui.pad("start")
    ui.choose("Width", pad=True)
    assert editor.document.draft.width == 29


def test_closing_the_window_loses_nothing(ui, editor):
    ui.tap("2", "return")
    ui.post(pygame.QUIT)
    assert not ui.app.scenes
    ui.start(EditorStartScene(ui.app))
    assert ui.shows("Not saved")
    ui.choose("New maze")
    assert ui.top.document.draft == editor.document.draft
    ui.tap("escape")
    ui.choose("Leave")
    ui.choose("Throw away")
    assert not ui.shows("Not saved")


def test_another_maze_of_that_name_is_not_replaced_unasked(ui, editor):
    folder = ui.desktop.folders.mazes
    folder.mkdir(parents=True)
    (folder / "ring.txt").write_text(RING)
    save_as(ui, "Ring")
    assert ui.shows("is another maze")
    assert (folder / "ring.txt").read_text() == RING
    ui.choose("Replace it")
    assert [path.read_text() for path in (folder / "backups").iterdir()] == [RING]


def test_work_that_cannot_be_kept_is_said_and_holds_up_quitting(ui, editor):
    ui.desktop.folders.data.mkdir(exist_ok=True)
    ui.desktop.folders.mazes.write_text("a file where the folder should be")
    ui.tap("2", "return")
    assert ui.shows("Cannot keep unsaved work")
    ui.post(pygame.QUIT)
    assert ui.shows("would be lost")


def test_a_dropped_maze_that_cannot_be_played_opens_where_it_can_be_mended(ui, tmp_path):
    path = tmp_path / "ring.txt"
    path.write_text(f"fruit: 0,0\n{RING}")
    ui.start(MainMenuScene(ui.app))
    ui.post(pygame.DROPFILE, file=str(path))
    assert isinstance(ui.top, EditorScene)
    ui.tap("escape")
    ui.choose("Turn off bad settings")
    chord(ui, "s")
    assert path.read_text() == f"; fruit: 0,0\n{RING}"


def test_the_command_refuses_another_format_before_a_window_opens(tmp_path, capsys):
    (tmp_path / "x.txt").write_text("XXXX\nXP.X\nXXXX")
    assert main(["maze", "edit", str(tmp_path / "x.txt")]) == 1
    assert "walls are drawn with 'X'" in capsys.readouterr().err
