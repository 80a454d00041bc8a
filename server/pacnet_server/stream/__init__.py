"""The game stream: sticks coming in, and the log going out. No I/O."""
