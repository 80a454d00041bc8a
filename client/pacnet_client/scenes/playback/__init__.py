"""The screens of games that run here: replays and practice."""
