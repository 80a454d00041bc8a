"""What the relay knows of a player who steers."""


class Steerer:
    # The tick of their last stick in this match's log.
    stick_tick: int = 0
    # The relay sets it, and whoever looks out for idle players clears it.
    has_moved: bool = False
