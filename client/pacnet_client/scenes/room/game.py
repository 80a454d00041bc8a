"""A room: its game, its lobby and its results, and the keys that work in all three."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

import pygame

from pacnet_client.input.actions import POINTER, Action
from pacnet_client.input.events import FocusLost, Input, Pointer, Press
from pacnet_client.online.session import Status
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.render.rehearsal import rehearse
from pacnet_client.scenes.room import signs
from pacnet_client.scenes.room.between_games import BetweenGames
from pacnet_client.scenes.room.chat import ChatLine, QuickPhrases, open_chat
from pacnet_client.scenes.room.commentary import commentary
from pacnet_client.scenes.room.room_menu import RoomMenu, ask_name_for_record, ask_new_game
from pacnet_client.scenes.room.seats import SeatMenu, claim_seat
from pacnet_client.scenes.room.sidebar import Messages, draw_sidebar
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.chores import Chore
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.touch_pad import TouchPad
from pacnet_shared.rules.events import GAME_BEGAN
from pacnet_shared.rules.state import IDLE, LOBBY, OVER, Player, State
from pacnet_shared.steps import Steps, take_step

_RENEW_HOLD_S: Final = 5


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
        self.between_games = BetweenGames(app, stay)
        self._held_s = -math.inf
        self._shows_stats = self._shows_plans = False
        self._paused_for_menu = self._asked_name = False
        self._rehearsal: Steps[None] | None = None
        self._rehearsed_phase: int | None = None
        # The first picture is made over a few frames, which stay black.
        self._opening: Chore[bool] | None = None
        self._opening_frames_left = app.platform.opening_frames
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
        self.between_games.scroll.handle(event)
        if isinstance(event, FocusLost) and self.stay.destination.solo:
            self.session.ask.pause()
        elif isinstance(event, Press):
            self._press(event, self.state.player(couch.player_for(event.device) or 0))

    def update(self, now_s: float) -> None:
        self._follow(now_s)
        state = self.state
        self.between_games.update(self.picture)
        self._ask_for_a_name()
        self._hold_the_start()
        self._pause_under_menus()
        standing = state.paused and not state.countdown_ticks
        self.animated = self._opening_frames_left > 0 or (not standing and state.phase != LOBBY)

    def prepare(self) -> bool:
        if self.state.phase != self._rehearsed_phase:
            self._rehearsed_phase, self._rehearsal = self.state.phase, self._rehearse_next()
        return (self._rehearsal is not None and take_step(self._rehearsal)) or self.view.prepare()

    def cover(self) -> None:
        self.touch_pad.release()
        self.stay.couch.release_all(self.app.now_s)

    def close(self) -> None:
        self.cover()
        self.app.speaker.follow(None)
        self.app.speaker.play_tune(None)

    def draw(self, canvas: Canvas) -> None:
        if self._is_opening(canvas):
            canvas.clear()
            return
        app, session, link = self.app, self.session, self.session.link(self.app.now_s)
        figures = signs.link_figures(link, app.frame_costs_s) if link and self._shows_stats else ()
        notes = signs.notes_for(self.stay, self.state, link)
        messages = Messages(notes, self.stay.chat_in_colour(), figures)
        if self._is_between_games():
            self.touch_pad.draw(canvas.surface, pygame.Rect())
            self.between_games.draw(canvas, self.picture, messages)
            self.view.expect(canvas.surface.size, self.picture, canvas.display)
        else:
            self.view.draw(canvas.surface, self.picture, canvas.display)
            steers = bool(session.own_players) and (canvas.touch or app.devices.latest == POINTER)
            draw_sidebar(canvas, app, self.view, messages, self._hints(), self.touch_pad, steers)
            if app.top is self and session.status is Status.CONNECTED:
                signs.draw_play_signs(canvas, app, self.view, self.picture)
        if session.status is Status.RECONNECTING and app.top is self:
            signs.draw_reconnecting(canvas, app, self.stay)

    def _is_opening(self, canvas: Canvas) -> bool:
        """Works at the first picture until it is ready."""
        if self._opening is None:
            # Joining has been enough for this frame.
            self._opening = Chore(self._open(canvas), self.app.platform.now_s)
        elif self._opening_frames_left:
            self._opening_frames_left = 0 if self._opening.work() else self._opening_frames_left - 1
        return self._opening_frames_left > 0

    def _open(self, canvas: Canvas) -> Steps[bool]:
        if self._is_between_games():
            yield from self._rehearse_pages(canvas)
        else:
            yield from self.view.rehearse(canvas.surface.size, self.picture, canvas.display)
            yield from self._rehearse_sidebar(canvas)
        return True

    def _rehearse_next(self) -> Steps[None]:
        """The page that comes after this phase, if it is another."""
        if self.state.phase == OVER:
            yield from self._rehearse_pages(self.app.canvas)
        elif self._is_between_games():
            yield from self._rehearse_sidebar(self.app.canvas)

    def _rehearse_pages(self, canvas: Canvas) -> Steps[None]:
        messages = Messages((), self.stay.chat_in_colour())
        return self.between_games.rehearse(canvas, self.picture, messages)

    def _rehearse_sidebar(self, canvas: Canvas) -> Steps[None]:
        if self.view.free_rect:
            messages, hints = Messages((), self.stay.chat_in_colour()), self._hints()
            sidebar = canvas.unseen(), self.app, self.view, messages, hints, TouchPad(), False
            yield from rehearse(partial(draw_sidebar, *sidebar))

    def _is_between_games(self) -> bool:
        """Someone alone passes through the first lobby too quickly for it to be worth showing."""
        state = self.state
        return state.phase == LOBBY and bool(state.games or state.held or len(state.players) > 1)

    def _ask_for_a_name(self) -> None:
        """Only once the results are up, or the last steering keys would be typed into it."""
        due = self.state.phase == LOBBY and self.app.top is self and not self._asked_name
        if due and self.stay.has_unsigned_record():
            self._asked_name = True
            ask_name_for_record(self.app, self.stay)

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
        if len(session.view.people) > 1 or len(session.own_players) > 1:
            for line in commentary(self.picture, frame.events):
                self.stay.note(line)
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

    def _hold_the_start(self) -> None:
        """The server waits only for an owner who shows signs of life, so each input renews this."""
        app = self.app
        in_menu = app.top is not self and not isinstance(app.top, ChatLine | QuickPhrases)
        if not (in_menu and self.session.is_owner and self.state.phase == LOBBY):
            self._held_s = -math.inf
        elif app.input_s > self._held_s + _RENEW_HOLD_S:
            self._held_s = app.input_s
            for player in self.session.own_players:
                self.session.ask.set_ready(False, player)

    def _press(self, press: Press, player: Player | None) -> None:
        app, stay, session, state = self.app, self.stay, self.session, self.state
        between_games = state.phase in (LOBBY, OVER)
        if player is not None and player.presence == IDLE:
            session.ask.wake(player.id)
        if self.between_games.offers_clip(press):
            self.between_games.show_clip()
        elif press.means(Action.CHAT) and not stay.destination.solo:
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
            self.between_games.press(press, player, self.picture)
        elif state.paused and not state.countdown_ticks:
            if press.means(Action.PAUSE, Action.CONFIRM):
                session.ask.resume()
        elif press.means(Action.PAUSE):
            session.ask.pause()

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
