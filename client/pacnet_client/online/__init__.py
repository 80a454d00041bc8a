"""A game on a server: the session, its clock, prediction and smoothing. No I/O."""
