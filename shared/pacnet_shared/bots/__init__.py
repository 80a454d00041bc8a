"""Computer players: state in, stick out. Given the same game they make the same moves."""
