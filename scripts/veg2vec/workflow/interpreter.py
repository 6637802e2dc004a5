"""Lets rule scripts start from an environment whose path has a space in it."""

import shlex
import sys


class _QuotedWhenFormatted(str):
    def __format__(self, spec: str) -> str:
        return shlex.quote(str.__str__(self))


def quote_interpreter_in_commands() -> None:
    """Snakemake formats `sys.executable` into shell commands unquoted. Other uses still see the plain path."""
    if shlex.quote(sys.executable) != sys.executable:
        sys.executable = _QuotedWhenFormatted(sys.executable)
