"""What every screen is."""

from pacnet_client.input.events import Input
from pacnet_client.ui.canvas import Canvas


class Scene:
    # Drawn at the display's rate. Otherwise only after input and a few times a second.
    animated = False
    # Drawn over the scene below.
    overlay = False
    # A held direction is pressed again and again.
    repeats = False
    # Directions steer an actor here, so S doubles as the sound key.
    steering = False
    # The sound and full-screen keys work here.
    hotkeys = True
    # Keys are text, so the input method is on.
    typing = False

    def handle(self, event: Input) -> None:
        """Top scene only. A `PacnetError` raised here is shown to the player."""

    def update(self, now_s: float) -> None:
        """Every scene in the stack, so that a game goes on beneath a menu."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def prepare(self) -> bool:
        """Every scene in the stack: a short step towards later frames. False if none is left."""
        return False

    def cover(self) -> None:
        """Another scene has come on top, and will get the releases of the keys now held."""

    def close(self) -> None:
        """It has left the stack."""

    def quit_warning(self) -> str:
        """What closing the window now would cost others, if anything."""
        return ""
