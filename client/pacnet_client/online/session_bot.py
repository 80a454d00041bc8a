"""Plays a session's first player with a bot. No I/O: the time comes in."""

from pacnet_client.online.follower import Frame
from pacnet_client.online.remote_game import RemoteGame
from pacnet_client.online.session import Session
from pacnet_shared.bots.autoplayer import AutoPlayer
from pacnet_shared.bots.brain import Brain
from pacnet_shared.rules.commands import SET_READY, STICK, Command


class SessionBot:
    def __init__(self, session: Session, brain: Brain) -> None:
        self._session = session
        self._player = AutoPlayer(brain)
        self._seen_game: RemoteGame | None = None
        self._seen_tick = -1
        self._next: Command | None = None
        # The ticks that it has seen go by.
        self.ticks = 0

    def play(self, now_s: float) -> Frame | None:
        """Call this in place of `session.frame`, at least once a tick."""
        session, game = self._session, self._session.game
        frame = session.frame(now_s)
        if game is None or frame is None:
            return None
        if not session.own_players or frame.predicted.tick == self._seen_tick:
            return frame
        # A stick applies to the tick on show, so what was decided after the last one goes now.
        if self._next is not None:
            self._do(self._next, now_s)
        state = game.follower.predictor.predicted
        self._next = self._player.act(state, session.own_players[0])
        if game is self._seen_game:
            self.ticks += state.tick - self._seen_tick
        self._seen_game, self._seen_tick = game, state.tick
        return frame._replace(predicted=state)

    def _do(self, command: Command, now_s: float) -> None:
        if command.kind == STICK:
            self._session.steer(command.player, command.value, now_s)
        elif command.kind == SET_READY:
            self._session.ask.set_ready(True, command.player)
        else:
            self._session.ask.wake(command.player)
