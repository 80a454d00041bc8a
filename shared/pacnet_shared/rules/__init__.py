"""The game itself: integer state, commands in, events out. `step.step` is the one way in."""
