"""Preparing an encounter: the library, and rosters in and out."""

from ui.prep.prep import Prep

__all__ = ["Prep"]
