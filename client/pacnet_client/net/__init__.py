"""Talking to a server: a session with no I/O, under a thin Twisted layer. No pygame."""
