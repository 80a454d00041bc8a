"""Games as bytes: the format, recording, reading, seeking and verifying."""
