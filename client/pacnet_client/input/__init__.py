"""Keyboard, gamepads, mouse and touch, turned into the few events that scenes understand."""
