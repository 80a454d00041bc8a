"""Games that this computer runs alone: practice, playback and scripted input."""
