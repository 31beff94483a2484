"""Keeping the bytecode of PySide's embedded modules, which it would compile anew at every start."""

import __future__

import builtins
import marshal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import cache_from_source, source_hash
from pathlib import Path
from types import CodeType
from typing import Any

from tracker.disk.atomic import write_atomically

_EMBEDDED = "shibokensupport/"


def _code_of(source: bytes, name: str) -> CodeType:
    # Beside our own bytecode, so that it is no easier to tamper with. The hash covers Python's version.
    key = source_hash(f"{name} {sys.flags.optimize} ".encode() + source).hex()
    kept = Path(cache_from_source(__file__)).with_name(f"pyside-{key}.bytecode")
    with suppress(OSError, EOFError, ValueError, TypeError):
        if isinstance(code := marshal.loads(kept.read_bytes()), CodeType):
            return code
    # PySide's loader has this future import, which its modules inherit.
    fresh: CodeType = compile(source, name, "exec", flags=__future__.annotations.compiler_flag)
    if not sys.dont_write_bytecode:
        with suppress(OSError):
            write_atomically(kept, marshal.dumps(fresh))
    return fresh


@contextmanager
def embedded_bytecode_kept() -> Iterator[None]:
    usual = builtins.compile

    def compile_or_load(*given: Any, **named: Any) -> Any:
        match given:
            case (bytes(source), str(name), "exec") if name.startswith(_EMBEDDED) and not named:
                return _code_of(source, name)
        return usual(*given, **named)

    builtins.compile = compile_or_load
    try:
        yield
    finally:
        builtins.compile = usual
