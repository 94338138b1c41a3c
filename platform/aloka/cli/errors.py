"""How a command gives up."""


class CommandError(Exception):
    """Shown as a sentence on standard error, with exit code 1 and no traceback."""
