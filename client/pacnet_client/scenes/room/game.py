"""A room: its game, its lobby and its results, and the keys that work in all three."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame

from pacnet_client.input.actions import POINTER, Action, is_pad
from pacnet_client.input.events import FocusLost, Input, Pointer, Press
from pacnet_client.online.session import Status
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.scenes.room import signs
from pacnet_client.scenes.room.chat import open_chat
from pacnet_client.scenes.room.lobby import Lobby, call_height, draw_call
from pacnet_client.scenes.room.results import Results
from pacnet_client.scenes.room.room_menu import RoomMenu, ask_new_game
from pacnet_client.scenes.room.seats import SeatMenu, claim_seat, take_seat
from pacnet_client.scenes.room.sidebar import Messages, draw_sidebar
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import draw_page
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.menu import cycle
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.scroll import Scroll
from pacnet_client.ui.touch_pad import TouchPad
from pacnet_shared.geometry import DX
from pacnet_shared.protocol.messages import DEFAULT_ROOM
from pacnet_shared.rules import roster
from pacnet_shared.rules.events import GAME_BEGAN
from pacnet_shared.rules.state import IDLE, LOBBY, OVER, Player, State

_LEAST_CHAT_HEIGHT: Final = 20


class RoomScene(Scene):
    animated = True
    steering = True

    def __init__(self, app: App, stay: Stay, leave: Callable[[], None]) -> None:
        self.app = app
        self.stay = stay
        self.session = stay.session
        self.leave = leave
        self.view = GameView()
        self.touch_pad = TouchPad()
        self.scroll = Scroll()
        self.results: Results | None = None
        self._shows_stats = self._shows_plans = False
        self._paused_for_menu = False
        self._follow(app.now_s)

    @property
    def state(self) -> State:
        return self.picture.confirmed

    def handle(self, event: Input) -> None:
        now_s, couch = self.app.now_s, self.stay.couch
        if isinstance(event, Pointer):
            for each in self.touch_pad.handle(event, self.app.canvas.scale):
                self.handle(each)
            return
        couch.handle(event, now_s)
        self.scroll.handle(event)
        if isinstance(event, FocusLost) and self.stay.destination.solo:
            self.session.ask.pause()
        elif isinstance(event, Press):
            self._press(event, self.state.player(couch.player_for(event.device) or 0))

    def update(self, now_s: float) -> None:
        self._follow(now_s)
        state = self.state
        if state.phase == OVER and self.results is None:
            self.results = Results(self.picture)
        elif state.phase not in (OVER, LOBBY) or not state.games:
            self.results = None
        elif state.phase == LOBBY and not self.stay.is_alone:
            # Those who are ready move on from the results to the lobby.
            own = self._own_players()
            if own and all(each.ready for each in own):
                self.results = None
        self._pause_under_menus()
        standing = state.paused and not state.countdown_ticks
        self.animated = not standing and state.phase != LOBBY

    def cover(self) -> None:
        self.touch_pad.release()
        self.stay.couch.release_all(self.app.now_s)

    def close(self) -> None:
        self.cover()
        self.app.speaker.follow(None)

    def draw(self, canvas: Canvas) -> None:
        app, session, link = self.app, self.session, self.session.link(self.app.now_s)
        figures = signs.link_figures(link, app.frame_costs_s) if link and self._shows_stats else ()
        notes = signs.notes_for(self.stay, self.state, link)
        messages = Messages(notes, self.stay.chat.entries, figures)
        if self.state.phase == LOBBY and (self.state.games or len(self.state.players) > 1):
            self.touch_pad.draw(canvas.surface, pygame.Rect())
            self._draw_between_games(canvas, messages)
        else:
            self.view.draw(canvas.surface, self.picture, canvas.display)
            steers = bool(session.own_players) and (canvas.touch or app.devices.latest == POINTER)
            draw_sidebar(canvas, app, self.view, messages, self._hints(), self.touch_pad, steers)
            if app.top is self and session.status is Status.CONNECTED:
                signs.draw_play_signs(canvas, app, self.view, self.picture)
        if session.status is Status.RECONNECTING and app.top is self:
            signs.draw_reconnecting(canvas, app, self.stay)

    def _own_players(self) -> list[Player]:
        return [each for each in self.state.players if each.id in self.session.own_players]

    def _follow(self, now_s: float) -> None:
        session, preferences, speaker = self.session, self.app.preferences, self.app.speaker
        frame = session.frame(now_s)
        if frame is None:
            return
        self.picture = Picture(
            frame.predicted,
            frame.confirmed,
            frame.positions,
            now_s,
            session.names,
            {} if self.stay.destination.solo else session.pings_ms,
            session.own_players,
            session.high_scores[0].points if session.high_scores else 0,
            preferences.colour_blind_marks,
            preferences.reduced_flashing,
            overlay=self._shows_plans and not session.own_players,
            is_live=True,
            bots=frozenset(
                each.player for who in session.view.people if who.is_bot for each in who.players
            ),
        )
        speaker.play(frame.events)
        speaker.follow(frame.predicted if session.status is Status.CONNECTED else None)
        if any(event.kind == GAME_BEGAN for event in frame.events):
            self.stay.saved_scores.clear()

    def _pause_under_menus(self) -> None:
        """With nobody else playing, the game waits for whoever has opened a menu."""
        state, covered = self.state, self.app.top is not self
        if covered and not self._paused_for_menu and self.stay.is_alone:
            running = not state.paused or state.countdown_ticks
            if running and state.phase not in (LOBBY, OVER):
                self._paused_for_menu = True
                self.session.ask.pause()
        elif self._paused_for_menu and not covered:
            self._paused_for_menu = False
            self.session.ask.resume()

    def _press(self, press: Press, player: Player | None) -> None:
        app, stay, session, state = self.app, self.stay, self.session, self.state
        between_games = state.phase in (LOBBY, OVER)
        if player is not None and player.presence == IDLE:
            session.ask.wake(player.id)
        if press.means(Action.CHAT) and not stay.destination.solo:
            open_chat(app, stay)
        elif press.means(Action.MENU) or (press.means(Action.BACK) and press.position):
            app.push(RoomMenu(app, stay, self.leave))
        elif press.means(Action.STATS):
            self._shows_stats = not self._shows_stats
        elif press.means(Action.OVERLAY):
            self._shows_plans = not self._shows_plans
        elif press.means(Action.NEW_GAME):
            ask_new_game(app, stay)
        elif press.means(Action.JOIN):
            claim_seat(app, stay, press.device)
        elif press.means(Action.SEATS):
            app.push(SeatMenu(app, stay, press.device))
        elif player is None:
            return
        elif between_games:
            self._press_between_games(press, player)
        elif state.paused and not state.countdown_ticks:
            if press.means(Action.PAUSE, Action.CONFIRM):
                session.ask.resume()
        elif press.means(Action.PAUSE):
            session.ask.pause()

    def _press_between_games(self, press: Press, player: Player) -> None:
        if press.means(Action.READY, Action.CONFIRM):
            # Space and Enter belong to neither half of the keyboard, so they speak for everyone.
            for each in [player.id] if is_pad(press.device) else self.stay.couch.players:
                self.session.ask.set_ready(not player.ready, each)
            self.app.blip()
        elif self.state.phase == LOBBY and self.results is None and press.direction is not None:
            seats = [seat.number for seat in self.picture.mode.seats]
            stops = [s for s in seats if s == player.seat or not roster.holder_of(self.state, s)]
            if DX[press.direction] and stops:
                self.session.ask.want_seat(
                    cycle(stops, player.seat, DX[press.direction]), player.id
                )
                self.app.blip()

    def _hints(self) -> list[Hint]:
        playing, solo = bool(self.session.own_players), self.stay.destination.solo
        hints = [Hint(Action.MENU, "Menu")]
        if playing:
            hints += [Hint(Action.PAUSE, "Pause"), Hint(Action.SEATS, "Seat")]
        else:
            hints += [Hint(Action.SEATS, "Play"), Hint(Action.OVERLAY, "Plans")]
        # A phone has room for four buttons, and reaches these two through the menu.
        sound = "Sound" if self.app.preferences.sound else "Muted"
        hints.append(Hint(Action.SOUND, sound, keys_only=True))
        hints += [Hint(Action.NEW_GAME, "New game", keys_only=True)] if playing else []
        return hints if solo else [*hints, Hint(Action.CHAT, "Chat")]

    def _draw_between_games(self, canvas: Canvas, messages: Messages) -> None:
        app, stay, session, results = self.app, self.stay, self.session, self.results
        own = self._own_players()
        if results is not None:
            ready = "Rematch" if results.mode.has_rivals else "Play again"
        else:
            ready = "Not ready" if own and own[0].ready else "Ready"
        hints = [Hint(Action.READY, ready)] if own else []
        hints.append(Hint(Action.SEATS, "Change seat" if own else "Play"))
        hints += [] if stay.destination.solo else [Hint(Action.CHAT, "Chat")]
        hints.append(Hint(Action.MENU, "Menu"))
        body = draw_page(canvas, app, results.title if results else "Lobby", hints)

        room = "" if session.room == DEFAULT_ROOM else session.room
        lobby = Lobby(self.picture, room, partial(take_seat, stay, POINTER))
        height = (results or lobby).height(canvas, body.width)
        most = body.height - call_height(canvas) - _LEAST_CHAT_HEIGHT
        main, body = body.cut_top(min(height, most))
        with self.scroll.showing(canvas, main, height) as area:
            if results is None:
                lobby.draw(canvas, area)
            else:
                scores, tally = session.high_scores, session.view.tally
                results.draw(canvas, area, app.now_s, scores, stay.saved_scores, tally)
        call, body = body.cut_top(call_height(canvas))
        draw_call(canvas, app, self.picture, call, ready)
        messages.draw(canvas, body, 9)
