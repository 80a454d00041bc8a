"""What a room's games leave behind: high scores, and the evening's tally."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pacnet_server.lobby.host_options import Services
from pacnet_server.lobby.member import Member
from pacnet_server.room.seating import Sitter
from pacnet_server.storage.score_file import TOP
from pacnet_server.storage.scores import board_of
from pacnet_shared.limits import PLAYERS_PER_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.settings import VERSUS
from pacnet_shared.rules.state import State


class Results:
    def __init__(
        self,
        services: Services,
        recorder: GameRecorder | None,
        broadcast: Callable[[m.ServerMessage], None],
    ) -> None:
        self._scores = services.scores
        self._may_keep_replay = services.may_keep_replay
        self._recorder = recorder
        self._broadcast = broadcast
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
            self._broadcast(table)

    def begin_game(self) -> None:
        self._banked.clear()

    def bank(self, state: State, player_id: int, sitter: Sitter) -> None:
        """Record a person's score, once a game: at its end, or when they or it are cut short."""
        player = state.player(player_id)
        if self._scores is None or player is None or player_id in self._banked:
            return
        points = player.score if state.settings.mode == VERSUS else player.pacman_score
        if not points or sitter.member.is_bot:
            return
        self._banked.add(player_id)
        board = board_of(state.settings, state.mazes, state.hunted)
        best = self._scores.best(board)
        ranks = len(best) < TOP or points > best[-1][1]
        keeps = ranks and self._may_keep_replay()
        replay = self._recorder.protect() if keeps and self._recorder else None
        saved = partial(self._saved, sitter.member, sitter.name, points)
        self._scores.submit(board, sitter.name, points, state.level, replay, saved)

    def _saved(self, member: Member, name: str, points: int, rank: int | None) -> None:
        self._show()
        member.send(m.ScoreSaved(name, points, rank or 0))

    def count_win(self, name: str) -> None:
        self._wins[name] += 1
        self._wins = Counter(dict(self._wins.most_common(PLAYERS_PER_ROOM)))

    def tally(self) -> list[m.Wins]:
        return [m.Wins(name, wins) for name, wins in self._wins.most_common()]
