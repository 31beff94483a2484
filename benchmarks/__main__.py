"""`python -m benchmarks [PART...]` prints a table of figures, each beside its floor from the same run."""

import argparse
import statistics
from importlib import import_module

from benchmarks.figures import Figure

WINDOW_PARTS = ["start", "step", "memory", "idle"]
_MISSING = """\
The benchmark needs {}, which is not installed. To install the packages for development, and run it with them:
  python3 packaging/bootstrap.py test --version
  .venv/bin/python -m benchmarks
"""


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _spread(samples: list[float], unit: str) -> str:
    """The median, then the lowest and the highest."""
    median = f"{_number(statistics.median(samples))} {unit}"
    return f"{median} ({_number(min(samples))}–{_number(max(samples))})" if len(samples) > 1 else median


def _ratio(ours: float, floor: float) -> str:
    # A timer can fire early, so a delay can be zero or less.
    if ours <= 0 or floor <= 0:
        return ""
    return f"{ours / floor:.2f}×" if ours / floor >= 0.1 else f"1/{floor / ours:,.0f}"


def _row(figure: Figure) -> str:
    floor = ratio = ""
    if figure.floor:
        floor = f"{figure.floor_name}: {_spread(figure.floor, figure.unit)}"
        ratio = _ratio(statistics.median(figure.ours), statistics.median(figure.floor))
    return f"| {figure.what} | {_spread(figure.ours, figure.unit)} | {floor} | {ratio} | {figure.target} |"


def main() -> None:
    every = [*WINDOW_PARTS, "stalls", "amending", "odds", "phones"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(every)}; all by default")
    parts = parser.parse_args().parts or every
    if unknown := set(parts) - set(every):
        parser.error(f"there is no part {unknown.pop()}")
    try:
        modules = {part: import_module(f"benchmarks.{'window' if part in WINDOW_PARTS else part}") for part in parts}
    except ModuleNotFoundError as error:
        parser.exit(1, _MISSING.format(error.name))
    print("| What | Fracas | Floor | Ratio | Target |\n|---|---|---|---|---|", flush=True)
    for part, module in modules.items():
        for figure in module.measure([part]) if part in WINDOW_PARTS else module.measure():
            print(_row(figure), flush=True)


if __name__ == "__main__":
    main()
