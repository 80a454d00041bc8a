class error(RuntimeError):
    """What pygame raises when the system refuses something."""
