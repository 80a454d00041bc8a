from tests.client.ui_driver import ui

__all__ = ["ui"]
