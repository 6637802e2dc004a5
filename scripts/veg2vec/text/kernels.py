"""Loops over tokens that are written once and serve both a corpus and a query."""

from collections.abc import Callable, Sized
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

Tokens = TypeVar("Tokens", bound=Sized)
Rest = ParamSpec("Rest")
Result = TypeVar("Result")

# Below this size the interpreter is done before Numba has been imported.
COMPILE_FROM_TOKENS = 50_000


def compiled_when_large(
    loop: Callable[Concatenate[Tokens, Rest], Result],
) -> Callable[Concatenate[Tokens, Rest], Result]:
    @wraps(loop)
    def run(tokens: Tokens, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        chosen = loop if len(tokens) < COMPILE_FROM_TOKENS else _compile(loop)
        return chosen(tokens, *args, **kwargs)

    return run


@cache
def _compile(loop: Callable[..., Any]) -> Any:
    from numba import njit

    return njit(cache=True, nogil=True)(loop)
