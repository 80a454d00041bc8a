"""What the screen says about the room and the line, over and beside the game."""

from collections.abc import Collection

from pacnet_client.input.actions import Action
from pacnet_client.online.remote_game import Link
from pacnet_client.online.session import Status
from pacnet_client.render import palette
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.scenes.room.lobby import seconds_left
from pacnet_client.scenes.room.sidebar import Note
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import MIDDLE, Canvas
from pacnet_client.ui.dialogs import draw_box
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.limits import SEAT_KEPT_S
from pacnet_shared.protocol.messages import DEFAULT_ROOM
from pacnet_shared.rules import roster
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import ANY_SEAT, wish_name
from pacnet_shared.rules.state import IDLE, LOBBY, OVER, State


def notes_for(stay: Stay, state: State, link: Link | None) -> list[Note]:
    """The most pressing first."""
    session, mode, notes = stay.session, mode_of(state.settings), []
    if link is not None and session.status is Status.CONNECTED:
        if link.stalled:
            notes.append(Note("The server is not answering", palette.RED))
        elif link.udp_blocked:
            notes.append(Note("UDP blocked: using TCP", palette.ORANGE))
    queue = roster.queue(state)
    for place, player in enumerate(queue, 1):
        if player.id in session.own_players:
            who = f"{session.names[player.id]}: " if len(session.own_players) > 1 else ""
            wish = "" if player.wish == ANY_SEAT else f" ({wish_name(player.wish)})"
            notes.append(Note(f"{who}No. {place} in the queue{wish}", palette.ORANGE))
    own = [player for player in state.players if player.id in session.own_players]
    idle = [player for player in own if player.presence == IDLE]
    # When everyone here is idle, a sign over the maze says so.
    for player in idle if len(idle) < len(own) else ():
        notes.append(Note(f"{session.names[player.id]}: steer to rejoin", palette.ORANGE))
    if mode.has_rivals and len(own) == len(state.players) == 1:
        notes.append(Note(f"{mode.title} needs a second player", palette.ORANGE))
    # The lobby's own page lists the queue.
    if state.phase != LOBBY and any(player not in own for player in queue):
        names = ", ".join(session.names.get(player.id, "?") for player in queue)
        notes.append(Note(f"Next up: {names}", palette.GREY))
    watching = sum(not person.players for person in session.view.people)
    if not session.own_players:
        others = f", with {watching - 1} more" if watching > 1 else ""
        notes.append(Note(f"You are watching{others}", palette.CYAN))
    elif watching:
        notes.append(Note(f"{watching} watching", palette.GREY))
    if stay.destination.hosting and stay.listening and stay.listening.invitations:
        notes.append(Note(f"Join at {stay.listening.invitations[0].address}", palette.GREEN))
    if session.room not in (None, DEFAULT_ROOM) and state.phase != LOBBY:
        notes.append(Note(f"Room: {session.room}", palette.GREY))
    return notes


def draw_play_signs(window: Canvas, app: App, view: GameView, picture: Picture) -> None:
    state = picture.confirmed
    own = [player for player in state.players if player.id in picture.own_players]
    # The signs are laid out for the arcade's board, and keep their size over a wider one.
    board = view.board_rect.inflate(min(0, 28 * view.unit_px - view.board_rect.width), 0)
    canvas = window.part(board, 224)
    middle = board.height / canvas.scale / 2
    if state.paused and state.countdown_ticks:
        canvas.panel((95, middle - 20, 34, 32))
        canvas.text(str(seconds_left(state)), 112, middle - 11, palette.YELLOW, "centre", 2)
    elif state.paused:
        canvas.panel((52, middle - 32, 120, 54 if own else 40))
        canvas.text("PAUSED", 112, middle - 19, palette.YELLOW, "centre", 2)
        draw_hints(canvas, app, [Hint(Action.PAUSE, "Resume")] if own else [], 112, middle + 1)
    elif state.phase == OVER:
        return
    elif own and all(player.presence == IDLE for player in own):
        top = max(0, middle - 96)
        canvas.panel((26, top, 172, 42), palette.ORANGE)
        canvas.label("The computer has taken over.", 112, top + 9, align="centre")
        canvas.text("PRESS ANY KEY", 112, top + 24, palette.ORANGE, "centre")


def draw_reconnecting(canvas: Canvas, app: App, stay: Stay) -> None:
    top = draw_box(canvas, "Reconnecting", 264, 58, palette.ORANGE)
    text = "The connection has dropped. You will be back in as soon as the server answers."
    if stay.session.own_players:
        text += f" Your seat is kept for {SEAT_KEPT_S} seconds."
    canvas.paragraph(stay.farewell or text, MIDDLE, top, 232, align="centre")
    dots = "." * (int(app.now_s * 3) % 4)
    canvas.text(dots, MIDDLE - 10, top + 32, palette.ORANGE)
    draw_hints(canvas, app, [Hint(Action.MENU, "Menu")], y=top + 46)


def draw_stats(canvas: Canvas, link: Link, frame_costs_s: Collection[float]) -> None:
    mean_ms, worst_ms = 1000 * sum(frame_costs_s) / len(frame_costs_s), 1000 * max(frame_costs_s)
    figures = (
        ("Round trip", f"{link.rtt_ms} ms"),
        ("Loss", f"{link.loss_pct:.1f}%"),
        ("Lead", f"{link.lead_ticks * 1000 // TICKS_PER_S} ms"),
        ("Transport", link.transport.upper()),
        ("Corrections", str(link.corrections)),
        ("Frame", f"{mean_ms:.1f} ms"),
        ("Worst frame", f"{worst_ms:.1f} ms"),
    )
    canvas.fill((0, 2, 110, 6 + 9 * len(figures)), palette.PANEL)
    for row, (name, figure) in enumerate(figures):
        canvas.label(name, 6, 6 + 9 * row, palette.GREY, size=8)
        canvas.label(figure, 104, 6 + 9 * row, palette.GREEN, "right", 8)
