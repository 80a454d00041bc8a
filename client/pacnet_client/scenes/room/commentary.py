"""A line for each thing worth telling: who caught whom, and who was rescued."""

from collections.abc import Iterator, Sequence

from pacnet_client.render.picture import Picture
from pacnet_shared.rules import roster
from pacnet_shared.rules.events import CAUGHT, FELL, RESCUED, Event
from pacnet_shared.rules.seats import PACMAN, SEAT_TABLE, is_pacman


def commentary(picture: Picture, events: Sequence[Event]) -> Iterator[str]:
    def name_in(seat: int) -> str:
        holder = roster.holder_of(picture.confirmed, seat)
        return picture.name_of(holder.id) if holder else SEAT_TABLE[seat].name

    # Where there are several Pac-Men, the event after a catch says which of them fell.
    victims = (event.seat for event in events if event.kind == FELL)
    for kind, _, seat, value in events:
        if kind == CAUGHT:
            catcher = picture.name_of(value) if value else SEAT_TABLE[seat].name
            verb = "ate" if is_pacman(seat) else "caught"
            yield f"{catcher} {verb} {name_in(next(victims, PACMAN))}"
        elif kind == RESCUED:
            yield f"{name_in(value)} rescued {name_in(seat)}"
