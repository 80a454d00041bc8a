"""Following a game from afar: its log, its clock, prediction and playback."""
