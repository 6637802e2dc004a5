"""The error that users see as one line."""


class InputError(Exception):
    """A problem that the user can fix. The message names the cause and, where there is one, the remedy."""
