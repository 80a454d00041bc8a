"""What a room's games leave behind: high scores, and the evening's tally."""

from collections import Counter
from functools import partial

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member
from pacnet_server.room.rankings import TOP, board_of
from pacnet_server.room.services import Services
from pacnet_shared.limits import PLAYERS_PER_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import State


class Results:
    def __init__(
        self, audience: Audience, services: Services, recorder: GameRecorder | None
    ) -> None:
        self._audience = audience
        self._scores = services.scores
        self._may_keep_replay = services.may_keep_replay
        self._recorder = recorder
        self._wins: Counter[str] = Counter()
        self._banked: set[int] = set()
        self._board = ""
        self._shown: m.HighScores | None = None

    def table(self) -> m.HighScores:
        best = self._scores.best(self._board) if self._scores else []
        return m.HighScores([m.Score(*row) for row in best])

    def show_table(self, state: State) -> None:
        """Send the table that this game ranks in, if it is not the one last sent."""
        self._board = board_of(state.settings, state.mazes, state.hunted)
        self._show()

    def _show(self) -> None:
        table = self.table()
        if table != self._shown:
            self._shown = table
            self._audience.broadcast(table)

    def begin_game(self) -> None:
        self._banked.clear()

    def bank_all(self, state: State) -> None:
        for member in self._audience.members:
            for player_id in member.players:
                self.bank(state, member, player_id)

    def bank(self, state: State, member: Member, player_id: int) -> None:
        """Record a person's score, once a game: at its end, or when they or it are cut short."""
        player, name = state.player(player_id), member.players[player_id].name
        if self._scores is None or player is None or player_id in self._banked:
            return
        points = mode_of(state.settings).ranked_points(state, player)
        if not points or member.is_bot:
            return
        self._banked.add(player_id)
        board = board_of(state.settings, state.mazes, state.hunted)
        best = self._scores.best(board)
        ranks = len(best) < TOP or points > best[-1][1]
        keeps = ranks and self._may_keep_replay()
        replay = self._recorder.protect() if keeps and self._recorder else None
        saved = partial(self._saved, member, name, points)
        self._scores.submit(board, name, points, state.level, replay, saved)

    def _saved(self, member: Member, name: str, points: int, rank: int | None) -> None:
        self._show()
        member.send(m.ScoreSaved(name, points, rank or 0))

    def count_win(self, name: str) -> None:
        self._wins[name] += 1
        self._wins = Counter(dict(self._wins.most_common(PLAYERS_PER_ROOM)))
        self._audience.changed()

    def tally(self) -> list[m.Wins]:
        return [m.Wins(name, wins) for name, wins in self._wins.most_common()]
