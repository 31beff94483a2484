"""Icons, fonts and example encounters."""

from pathlib import Path

# A wheel and a PyInstaller bundle both keep the data files beside this module's __file__.
_ROOT = Path(__file__).absolute().parent


def path(*parts: str) -> Path:
    """Where a bundled file is: `path("icons", "fire.svg")`."""
    return _ROOT.joinpath(*parts)
