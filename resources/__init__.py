"""Icons, fonts and example encounters."""

from pathlib import Path

# A wheel and a PyInstaller bundle both keep the data files beside this module's __file__.
_ROOT = Path(__file__).absolute().parent


def path(*parts: str) -> Path:
    """Where a bundled file is: `path("icons", "fire.svg")`."""
    return _ROOT.joinpath(*parts)


def rules_page(rules_id: str) -> Path:
    """A game's page of the manual. A wheel or a bundle has a copy here; a checkout has it in `docs`."""
    copy = path("rules", f"{rules_id}.md")
    return copy if copy.exists() else path().parent / "docs" / "rules" / copy.name
