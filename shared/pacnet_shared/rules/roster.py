"""Who sits where, who waits, and who is next."""

from pacnet_shared.geometry import RELEASED
from pacnet_shared.limits import PLAYERS_PER_ROOM
from pacnet_shared.rules.movement import clear_stick
from pacnet_shared.rules.seats import (
    ANY_SEAT,
    COMPUTER,
    NO_SEAT,
    PACMAN,
    is_ghost,
    is_pacman,
    seats_for,
)
from pacnet_shared.rules.state import IDLE, LOBBY, OVER, PRESENT, Actor, Ghost, Player, State


def holder_of(state: State, seat: int) -> Player | None:
    """The player whose seat this is, even if the computer is covering for them."""
    for player in state.players:
        if player.seat == seat:
            return player
    return None


def free_seat_for(state: State, wish: int) -> int:
    for seat in seats_for(wish, len(state.pacmen)):
        if holder_of(state, seat) is None:
            return seat
    return NO_SEAT


def present_players(state: State) -> list[Player]:
    return [player for player in state.players if player.presence == PRESENT]


def queue(state: State) -> list[Player]:
    """Those waiting for a seat, longest first."""
    waiting = [player for player in present_players(state) if player.seat == NO_SEAT]
    return by_seniority(waiting)


def by_seniority(players: list[Player]) -> list[Player]:
    """Whoever has been where they are for longest comes first."""
    return sorted(players, key=_since)


def _since(player: Player) -> int:
    return player.since


def _pacman_since(player: Player) -> int:
    return player.pacman_since


def seat_player(state: State, player: Player, seat: int) -> None:
    """Move a player to a seat, or to the back of the queue. Follow with `settle`."""
    state.tickets += 1
    player.seat = seat
    player.since = state.tickets
    if seat != NO_SEAT and state.phase not in (LOBBY, OVER):
        player.played_seat = seat
    if is_pacman(seat):
        player.pacman_since = state.tickets


def settle(state: State, fallback_wish: int = NO_SEAT) -> None:
    """Give free seats to the queue, and each actor to whoever should steer it."""
    seat_queue(state, fallback_wish)
    for actor in state.actors():
        hand_over(actor, driver_for(state, actor.seat))


def seat_queue(state: State, fallback_wish: int = NO_SEAT) -> None:
    for player in queue(state):
        seat = free_seat_for(state, player.wish)
        if seat == NO_SEAT and fallback_wish != NO_SEAT:
            seat = free_seat_for(state, fallback_wish)
        if seat != NO_SEAT:
            seat_player(state, player, seat)


def driver_for(state: State, seat: int) -> int:
    holder = holder_of(state, seat)
    return holder.id if holder is not None and holder.presence == PRESENT else COMPUTER


def hand_over(actor: Actor, driver: int) -> None:
    if driver != actor.driver:
        actor.driver = driver
        clear_stick(actor)
        if isinstance(actor, Ghost):
            actor.arrived = RELEASED


def join(state: State, player_id: int, wish: int) -> Player | None:
    if player_id == COMPUTER or len(state.players) >= PLAYERS_PER_ROOM:
        return None
    player = Player(id=player_id, wish=wish)
    state.players.append(player)
    seat_player(state, player, NO_SEAT)
    return player


def leave(state: State, player: Player) -> None:
    state.players.remove(player)
    _free_recruits(state, player)


def take_over(state: State, player_id: int, seat: int) -> None:
    """Whoever sat there passes on their score. Everyone else leaves."""
    own = holder_of(state, seat) or state.player(player_id)
    for player in state.players:
        if player is not own:
            _free_recruits(state, player)
    score = own.score if own else 0
    state.players = [Player(id=player_id, seat=seat, wish=seat, played_seat=seat, score=score)]


def _free_recruits(state: State, player: Player) -> None:
    """Or their catch would hand Pac-Man to someone who is not there."""
    for ghost in state.ghosts:
        if ghost.ally == player.id:
            ghost.ally = COMPUTER


def want(state: State, player: Player, wish: int) -> None:
    """Move now if that seat is free. The wish stands either way, for when seats next go round."""
    player.wish = wish
    seat = free_seat_for(state, wish)
    granted = player.seat in seats_for(wish, len(state.pacmen))
    if seat != NO_SEAT and not granted and player.presence == PRESENT:
        seat_player(state, player, seat)


def set_presence(state: State, player: Player, presence: int) -> None:
    was, player.presence = player.presence, presence
    if presence == IDLE and player.seat != NO_SEAT:
        player.idle_seat = player.seat
        player.ready = False
        _free_recruits(state, player)
        seat_player(state, player, NO_SEAT)
    elif presence == PRESENT and was != PRESENT and player.idle_seat != NO_SEAT:
        seat, player.idle_seat = player.idle_seat, NO_SEAT
        if holder_of(state, seat) is None:
            seat_player(state, player, seat)


def make_pacman(state: State, player: Player, seat: int = PACMAN) -> None:
    """The player and whoever was that Pac-Man trade places."""
    former = holder_of(state, seat)
    if former is player:
        return
    if former is not None:
        seat_player(state, former, player.seat)
    seat_player(state, player, seat)


def longest_without_pacman(players: list[Player]) -> Player | None:
    return min(players, key=_pacman_since) if players else None


def rotate_queue_in(state: State, most: int, heed_wishes: bool) -> None:
    """The longest-waiting replace the longest-seated ghosts."""
    seated = by_seniority([player for player in state.players if is_ghost(player.seat)])
    for waiting in queue(state)[:most]:
        seats = seats_for(waiting.wish if heed_wishes else ANY_SEAT)
        for leaving in seated:
            if leaving.seat in seats:
                seated.remove(leaving)
                seat_player(state, waiting, leaving.seat)
                seat_player(state, leaving, NO_SEAT)
                break


def pass_seats_on(state: State) -> None:
    """After a game: the queue gets a turn, and so does whoever wants to be Pac-Man and was not.

    Follow with `settle`.
    """
    rotate_queue_in(state, len(state.actors()), heed_wishes=True)
    keen = [
        player
        for player in present_players(state)
        if not is_pacman(player.seat) and PACMAN in seats_for(player.wish)
    ]
    held = [player for player in state.players if is_pacman(player.seat)]
    taken = [player.seat for player in sorted(held, key=_pacman_since)]
    seats = [pacman.seat for pacman in state.pacmen if pacman.seat not in taken] + taken
    for successor, seat in zip(sorted(keen, key=_pacman_since), seats, strict=False):
        former = holder_of(state, seat)
        if former is not None and seats_for(former.wish) == (PACMAN,):
            # Or they would sit out with ghosts going free.
            former.wish = ANY_SEAT
        make_pacman(state, successor, seat)
