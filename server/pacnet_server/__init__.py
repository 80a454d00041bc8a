"""The authoritative server: rooms with no I/O, under a thin Twisted layer."""
