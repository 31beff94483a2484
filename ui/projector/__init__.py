"""The player screen, and the GM's preview of it. All that they paint comes from a `PlayerView`."""

from ui.projector.projector import Projector

__all__ = ["Projector"]
