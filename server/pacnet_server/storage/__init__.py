"""The data folder: scores, replays, bans and the server's key."""
