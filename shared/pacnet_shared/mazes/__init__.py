"""Mazes as data: the model, its reader and the shipped files."""
