"""What the screen says about the room and the line, over and beside the game."""

from collections.abc import Collection

from pacnet_client.input.actions import Action
from pacnet_client.online.address import parse_address
from pacnet_client.online.remote_game import Link
from pacnet_client.online.session import Status
from pacnet_client.render import palette
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.scenes.room.lobby import seconds_left
from pacnet_client.scenes.room.sidebar import Note
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import box_width, draw_box
from pacnet_client.ui.hints import Hint, draw_hints, hints_height
from pacnet_shared.geometry import TICKS_PER_S, TILE_PX
from pacnet_shared.limits import DEFAULT_ROOM, SEAT_KEPT_S
from pacnet_shared.links import Site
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
    # When everyone here is idle, a sign above the maze says so.
    for player in idle if len(idle) < len(own) else ():
        notes.append(Note(f"{session.names[player.id]}: steer to rejoin", palette.ORANGE))
    if mode.has_rivals and mode.pacman_count == len(own) == len(state.players) == 1:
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
    if state.phase == LOBBY and session.view.code and not stay.destination.solo:
        notes.append(
            Note(f"Invite code {session.view.code}. The link is in the menu", palette.GREEN)
        )
    elif stay.destination.hosting and stay.listening and stay.listening.invitations:
        # Always with its port, so that it can be typed into a browser as well as into Join.
        ours = parse_address(stay.listening.invitations[0].address)
        notes.append(Note(f"Join at {Site('http', ours.host, ours.port).authority}", palette.GREEN))
    if session.room not in (None, DEFAULT_ROOM) and state.phase != LOBBY:
        notes.append(Note(f"Room: {session.room}", palette.GREY))
    return notes


def draw_play_signs(window: Canvas, app: App, view: GameView, picture: Picture) -> None:
    state = picture.confirmed
    own = [player for player in state.players if player.id in picture.own_players]
    canvas = window.part(view.board_rect, view.unit_px / TILE_PX)
    if state.paused and state.countdown_ticks:
        sign = canvas.page.centred(34, 32)
        canvas.panel(sign)
        seconds = str(seconds_left(state))
        canvas.text(seconds, sign.middle, sign.top + 9, palette.YELLOW, "centre", 2)
    elif state.paused:
        hints = [Hint(Action.PAUSE, "Resume")] if own else []
        sign = canvas.page.centred(120, 40 + hints_height(canvas, app, hints, 100))
        canvas.panel(sign)
        canvas.text("PAUSED", sign.middle, sign.top + 13, palette.YELLOW, "centre", 2)
        draw_hints(canvas, app, hints, sign.inset(10, 8))
    elif state.phase != OVER and own and all(player.presence == IDLE for player in own):
        # The game goes on, so this stands in for the scores and hides none of the maze.
        canvas = canvas.part(view.scores_rect)
        sign = canvas.page
        canvas.fill(sign, palette.PANEL)
        text = "The computer has taken over."
        canvas.name(text, sign.middle, sign.centre_y - 10, align="centre", width=sign.width)
        call = "STEER TO PLAY" if canvas.touch else "PRESS ANY KEY"
        canvas.text(call, sign.middle, sign.centre_y + 1.5, palette.ORANGE, "centre")


def draw_reconnecting(canvas: Canvas, app: App, stay: Stay) -> None:
    text = "The connection has dropped. You will be back in as soon as the server answers."
    if stay.session.own_players:
        text += f" Your seat is kept for {SEAT_KEPT_S} seconds."
    text, hints = stay.farewell or text, [Hint(Action.MENU, "Menu")]
    width = box_width(canvas, hints, 232)
    height = canvas.paragraph_height(text, width) + 10
    # Whatever the game offered is now under the box.
    canvas.targets.clear()
    inside = draw_box(canvas, app, "Reconnecting", width, height, hints, palette.ORANGE)
    y = canvas.paragraph(text, inside.middle, inside.top, width, align="centre")
    canvas.text("." * (int(app.now_s * 3) % 4), inside.middle - 10, y, palette.ORANGE)


def link_figures(link: Link, frame_costs_s: Collection[float]) -> list[tuple[str, str]]:
    mean_ms, worst_ms = 1000 * sum(frame_costs_s) / len(frame_costs_s), 1000 * max(frame_costs_s)
    return [
        ("Round trip", f"{link.rtt_ms} ms"),
        ("Loss", f"{link.loss_pct:.1f}%"),
        ("Lead", f"{link.lead_ticks * 1000 // TICKS_PER_S} ms"),
        ("Transport", link.transport.upper()),
        ("Corrections", str(link.corrections)),
        ("Frame", f"{mean_ms:.1f} ms"),
        ("Worst frame", f"{worst_ms:.1f} ms"),
    ]
