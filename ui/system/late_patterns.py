"""Putting off the huge regular expressions that PySide compiles as it loads.

They parse signatures, for its error messages and its stub files. Compiling them would take a frame.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_HUGE = 1000


class _Late:
    """Even naming a method compiles nothing, since PySide keeps some as it loads."""

    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return lambda *given, **named: getattr(re.compile(self._source, self._flags), method)(*given, **named)


@contextmanager
def huge_patterns_put_off() -> Iterator[None]:
    at_once = re.compile

    def compile_or_put_off(pattern: Any, flags: int = 0) -> Any:
        return _Late(pattern, flags) if isinstance(pattern, str) and len(pattern) > _HUGE else at_once(pattern, flags)

    re.compile = compile_or_put_off
    try:
        yield
    finally:
        re.compile = at_once
