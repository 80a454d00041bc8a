"""Computer players: state in, stick out, with no memory of their own."""
