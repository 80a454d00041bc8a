"""One game and its people: seating, votes, pauses and results. No I/O."""
