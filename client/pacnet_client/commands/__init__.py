"""One module for each `pacnet` command, imported only when it is the one asked for.

Each has `run(args: argparse.Namespace) -> int`, which returns the exit status.
"""
