"""Games that this computer runs alone: practice, playback, the arena and scripted input."""
