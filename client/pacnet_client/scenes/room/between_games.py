"""The page between two games: the last one's results, and then the lobby."""

from functools import partial
from typing import Final

from pacnet_client.audio import sounds
from pacnet_client.input.actions import POINTER, Action, is_pad
from pacnet_client.input.events import Press
from pacnet_client.online.last_catch import Clip
from pacnet_client.render import palette
from pacnet_client.render.picture import Picture
from pacnet_client.render.rehearsal import rehearse
from pacnet_client.scenes.room.clip import ClipScene
from pacnet_client.scenes.room.couch_cards import couch_section
from pacnet_client.scenes.room.lobby import Lobby, seconds_left
from pacnet_client.scenes.room.next_game import next_game_section
from pacnet_client.scenes.room.results import Results
from pacnet_client.scenes.room.seats import take_seat
from pacnet_client.scenes.room.sidebar import Messages
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import draw_page
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.menu import cycle
from pacnet_client.ui.scroll import Scroll
from pacnet_client.ui.sections import Section, draw_sections, total_height
from pacnet_shared.geometry import DX
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.rules import roster
from pacnet_shared.rules.state import LOBBY, OVER, Player, State
from pacnet_shared.rules.timing import COUNTDOWN_TICKS
from pacnet_shared.steps import Steps

_LEAST_CHAT_HEIGHT: Final = 20
_TWO_LINES: Final = 26


class BetweenGames:
    def __init__(self, app: App, stay: Stay) -> None:
        self._app, self._stay, self._session = app, stay, stay.session
        self.results: Results | None = None
        self.scroll = Scroll()
        self._clip_scene: ClipScene | None = None

    def update(self, picture: Picture) -> None:
        state, own = picture.confirmed, self._stay.own_players()
        # Those who are ready move on from the results to the lobby.
        moves_on = own and all(each.ready for each in own) and not self._stay.is_alone
        if state.phase == OVER:
            self.results = self.results or Results(picture, self._stay)
        elif state.phase != LOBBY or not state.games or moves_on:
            self.close()
        cheering = self.results and self.results.state.won and state.phase == LOBBY
        self._app.speaker.play_tune(sounds.PODIUM if cheering else None)

    def close(self) -> None:
        """Put the results away."""
        if self._clip_scene is not None:
            self._app.remove(self._clip_scene)
        if self.results is not None:
            self.scroll = Scroll()
        self.results = self._clip_scene = None

    def offers_clip(self, press: Press) -> bool:
        return press.means(Action.REWIND) and self._clip() is not None

    def show_clip(self) -> None:
        if self.results and (clip := self._clip()):
            self._clip_scene = ClipScene(self._app, clip, self.results.picture)
            self._app.push(self._clip_scene)

    def press(self, press: Press, player: Player, picture: Picture) -> None:
        state, ask = picture.confirmed, self._session.ask
        if press.means(Action.READY, Action.CONFIRM):
            # Space and Enter belong to neither half of the keyboard, so they speak for everyone.
            for each in [player.id] if is_pad(press.device) else self._stay.couch.players:
                ask.set_ready(not player.ready, each)
            self._app.blip()
        elif state.phase == LOBBY and self.results is None and press.direction is not None:
            seats = [seat.number for seat in picture.mode.seats]
            stops = [s for s in seats if s == player.seat or not roster.holder_of(state, s)]
            # In the last seconds, people are already steering for the start.
            if DX[press.direction] and stops and not 0 < state.countdown_ticks <= COUNTDOWN_TICKS:
                ask.want_seat(cycle(stops, player.seat, DX[press.direction]), player.id)
                self._app.blip()

    def draw(self, canvas: Canvas, picture: Picture, messages: Messages) -> None:
        self._draw(canvas, picture, messages, self.results, self.scroll)

    def rehearse(self, canvas: Canvas, picture: Picture, messages: Messages) -> Steps[None]:
        """The results, and then the lobby."""
        for results in (self.results, None):
            page = canvas.unseen(), picture, messages, results, Scroll()
            yield from rehearse(partial(self._draw, *page))

    def _draw(
        self,
        canvas: Canvas,
        picture: Picture,
        messages: Messages,
        results: Results | None,
        scroll: Scroll,
    ) -> None:
        title = results.title if results else "Lobby"
        body = draw_page(canvas, self._app, title, self._hints(picture.confirmed))
        sections = self._sections(canvas, picture, body.width, results)
        call_height = max(_TWO_LINES if canvas.narrow else 0, canvas.row_height)
        height = total_height(sections)
        chat_height = 0 if self._stay.destination.solo else _LEAST_CHAT_HEIGHT
        main, body = body.cut_top(min(height, body.height - call_height - chat_height))
        with scroll.showing(canvas, main, height) as area:
            draw_sections(canvas, area, sections)
        call, body = body.cut_top(call_height)
        self._draw_call(canvas, picture.confirmed, call)
        messages.draw(canvas, body, 9)

    def _clip(self) -> Clip | None:
        game = self._session.game
        return game.last_catch.clip if game and self.results else None

    def _sections(
        self, canvas: Canvas, picture: Picture, width: float, results: Results | None
    ) -> list[Section]:
        if results is not None:
            return results.sections(canvas, width, next_game_section(picture, width))
        room = "" if self._session.room == DEFAULT_ROOM else self._session.room
        lobby = Lobby(picture, room, partial(take_seat, self._stay, POINTER))
        couch = couch_section(canvas, self._app, self._stay, width)
        return [Section(lobby.height(canvas, width), lobby.draw), couch]

    def _ready_word(self) -> str:
        own = self._stay.own_players()
        if own and own[0].ready:
            return "Wait" if self._session.is_owner else "Not ready"
        if self.results is not None:
            return "Rematch" if self.results.mode.has_rivals else "Play again"
        return "Start" if self._session.is_owner else "Ready"

    def _hints(self, state: State) -> list[Hint]:
        playing = bool(self._session.own_players)
        hints = [Hint(Action.READY, self._ready_word())] if playing else []
        if self._session.is_owner and (state.countdown_ticks or not playing):
            hints.append(Hint(Action.NEW_GAME, "Start now"))
        hints += [Hint(Action.REWIND, "Last catch")] if self._clip() else []
        hints.append(Hint(Action.SEATS, "Seat" if playing else "Play"))
        hints += [] if self._stay.destination.solo else [Hint(Action.CHAT, "Chat")]
        return [*hints, Hint(Action.MENU, "Menu")]

    def _draw_call(self, canvas: Canvas, state: State, area: Area) -> None:
        """The countdown, and what to do about it."""
        app, session = self._app, self._session
        lines = [f"STARTING IN {seconds_left(state)}"] if state.countdown_ticks else []
        colour = palette.GREEN
        if not all(player.ready for player in self._stay.own_players()):
            pointing = app.devices.latest == POINTER
            how = "CLICK HERE" if pointing else f"PRESS {app.devices.label(Action.READY)}"
            aim = "TO START" if session.is_owner else "WHEN READY"
            lines.append(f"TAP {self._ready_word().upper()}" if canvas.touch else f"{how} {aim}")
            colour = palette.YELLOW
            canvas.hotspot(area, partial(app.act, Action.READY))
        elif not lines:
            whom = "THE PLAYERS" if session.is_owner or not state.held else "THE HOST TO START"
            lines, colour = [f"WAITING FOR {whom}"], palette.GREY
        lines = lines if canvas.narrow else [". ".join(lines)]
        for line, place in zip(lines, area.inset(0, 2).grid(len(lines), 1), strict=True):
            canvas.text(line, area.middle, place.centre_y - 3.5, colour, "centre", width=area.width)
