"""Games that this computer runs alone: practice, the arena and scripted input."""
