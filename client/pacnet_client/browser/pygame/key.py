"""Text input follows the field that the window is told to edit, so there is nothing to switch."""


def start_text_input() -> None:
    pass


def stop_text_input() -> None:
    pass
