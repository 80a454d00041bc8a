"""Games in files: the format, recording, reading, seeking, and the folder that holds them."""
