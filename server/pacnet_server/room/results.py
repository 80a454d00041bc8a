"""A room's high scores: saving each person's once a game, and showing the table."""

from collections.abc import Sequence
from functools import partial

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member, Participant
from pacnet_server.room.rankings import TOP, NamedMaze, board_of, ranking
from pacnet_server.room.services import Services
from pacnet_shared.protocol import messages as m
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import State


class Results:
    def __init__(
        self, audience: Audience, services: Services, recorder: GameRecorder | None
    ) -> None:
        self._audience = audience
        self._scores = services.scores
        self._keep_replay = services.keep_replay
        self._recorder = recorder
        # The rankings for a game alone, and for one against people.
        self._boards = ("", "")
        self._hunted = False
        self._shown: tuple[str, list[tuple[str, int, int]]] | None = None

    def begin_match(self, settings: Settings, mazes: Sequence[NamedMaze]) -> None:
        self._boards = (board_of(settings, mazes, False), board_of(settings, mazes, True))
        self.begin_game()
        self.show_table(hunted=False)

    def begin_game(self) -> None:
        for member in self._audience.members:
            for each in member.players.values():
                each.banked = False

    def table(self) -> m.HighScores:
        title, scores = ranking(*self._best())
        return m.HighScores(scores, title)

    def show_table(self, hunted: bool, only_top_shows: bool = False) -> None:
        """Send the table that this game ranks in, if it is not the one last sent."""
        self._hunted = hunted
        best, shown = self._best(), self._shown
        # Or every room on a busy server would hear of each new tenth place.
        if only_top_shows and shown and (best[0], best[1][:1]) == (shown[0], shown[1][:1]):
            return
        if best != shown:
            self._shown = best
            self._audience.broadcast(self.table())

    def _best(self) -> tuple[str, list[tuple[str, int, int]]]:
        board = self._boards[self._hunted]
        return board, self._scores.best(board) if self._scores else []

    def bank_all(self, state: State) -> None:
        for member in self._audience.members:
            for player_id in member.players:
                self.bank(state, member, player_id)

    def bank(self, state: State, member: Member, player_id: int) -> None:
        """Record a person's score, once a game: at its end, or when they or it are cut short."""
        player, participant = state.player(player_id), member.players[player_id]
        if player is None or participant.banked or member.is_bot:
            return
        mode = mode_of(state.settings)
        solo_points = mode.solo_points(state, player)
        # What was earned alone ranks as such, whoever took a ghost before or after.
        shares = (solo_points, mode.ranked_points(state, player) - solo_points)
        participant.banked = any(shares)
        for board, points in zip(self._boards, shares, strict=True):
            if points:
                self._submit(board, member, participant.name, points, state.level)
                participant.last_scores.append((board, points))

    def sign(self, participant: Participant, name: str) -> None:
        """Put another name to their last scores."""
        if self._scores is not None:
            for board, points in participant.last_scores:
                self._scores.rename(board, participant.name, points, name)
        participant.last_scores.clear()

    def _submit(self, board: str, member: Member, name: str, points: int, level: int) -> None:
        if self._scores is None:
            return
        best, replay = self._scores.best(board), None
        if self._recorder is not None and (len(best) < TOP or points > best[-1][1]):
            replay = self._keep_replay(self._recorder, member.household, not best)
        saved = partial(self._saved, member, name, points)
        self._scores.submit(board, name, points, level, replay, saved)

    def _saved(self, member: Member, name: str, points: int, rank: int | None) -> None:
        self.show_table(self._hunted)
        member.send(m.ScoreSaved(name, points, rank or 0))
