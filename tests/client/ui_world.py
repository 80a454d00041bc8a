"""Puts the real app in the simulated world, where the real server runs on the same fake clock."""

from pacnet_client.online.destination import Destination
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.scenes.room.game import RoomScene
from pacnet_shared.rules.state import LOBBY, PLAY
from tests.simulation import TICK_S, Screen, World


class AppScreen(Screen):
    """The app's end of the link. The app takes the frames and the news itself."""

    def __init__(self, world, session):
        self._given = session
        super().__init__(world, session.name)

    def connect(self):
        self.session = self._given
        super().connect()

    def clock(self):
        return self.world.now_s

    def _draw(self):
        self.world.at(self.world.now_s + TICK_S, self._draw)
        if not self.frozen:
            self.session.poll(self.clock())


def open_world(ui, as_host=False, **rules):
    """`as_host`: the server takes the app for the window that started it."""
    host_key = b"the host's key" if as_host else b""
    world = World(host_key=host_key, **rules)

    def connect(address, session, *_, **__):
        session._host_key = host_key
        return AppScreen(world, session)

    def pass_time(seconds):
        world.run(seconds)
        ui.now_s = world.now_s

    ui.pass_time = pass_time
    ui.desktop.connect = connect
    ui.desktop.disconnect = lambda screen: screen.session.leave()
    return world


def arrive(ui, **destination):
    """Join as Ann. Returns the room's scene."""
    ui.start(
        MainMenuScene(ui.app),
        ServerScene(ui.app, Destination("arcade", **{"name": "Ann", **destination})),
    )
    ui.wait(0.5)
    return room_scene(ui)


def room_scene(ui):
    return next((scene for scene in ui.app.scenes if isinstance(scene, RoomScene)), None)


def until_play(ui):
    ui.until(lambda: room_scene(ui).state.phase == PLAY and not room_scene(ui).state.paused)


def open_page(ui, label):
    ui.tap("escape")
    ui.choose(label)
    ui.wait(0.3)


def skip_to_the_lobby(ui, world):
    """Nobody steers Pac-Man, so he is soon caught."""
    for _ in range(400):
        world.run(0.4)
        ui.frames()
        if room_scene(ui).state.phase == LOBBY:
            return
    raise AssertionError("the game did not end")
