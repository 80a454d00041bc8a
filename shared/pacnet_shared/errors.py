"""The failures that we expect. Anything else is a bug and keeps its traceback."""


class PacnetError(Exception):
    """Its message is one line for a person: the cause, and the way out."""


class BadData(PacnetError):
    """Bytes from a peer or a file are malformed or out of bounds. Raised at the boundary only."""
