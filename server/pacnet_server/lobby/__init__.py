"""Connections, who people are, their limits, and the list of rooms. No I/O."""
