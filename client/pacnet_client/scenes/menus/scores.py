"""Whose high scores to look at: each server keeps its own, and so do this computer's two."""

from collections.abc import Sequence
from functools import partial

from pacnet_client.online.destination import Destination
from pacnet_client.render import palette
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.scene import Scene

_TO_THE_SCORES = Destination(wish=None, scores_only=True)


def open_scores(app: App) -> Scene:
    server = app.platform.only_server
    return _scores_of(app, str(server)) if server else ScoreKeepersScene(app)


def _scores_of(app: App, address: str) -> Scene:
    return ServerScene(app, _TO_THE_SCORES._replace(address=address))


class ScoreKeepersScene(MenuScene):
    title = "High scores"

    def rows(self) -> Sequence[Row]:
        rows = []
        if self.app.platform.hosting:
            rows += [
                Row("Solo and couch", partial(self._open_own, False), help="Games under Play."),
                Row("Games you hosted", partial(self._open_own, True), help="Yours and guests'."),
            ]
        if recent := self.app.preferences.recent_servers:
            rows.append(Row("Servers", colour=palette.PINK))
            rows += [Row(each, partial(self._open, each), typed=True) for each in recent]
        return rows

    def _open(self, address: str) -> None:
        self.app.push(_scores_of(self.app, address))

    def _open_own(self, hosted: bool) -> None:
        assert self.app.platform.hosting is not None
        child = self.app.platform.hosting.start_for_scores(hosted)
        self.app.push(ServerScene(self.app, _TO_THE_SCORES._replace(child=child)))
