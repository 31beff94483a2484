"""What follows from a sheet's `status` and its `fled` flag."""

from typing import TYPE_CHECKING

from tracker.model.gm_summary import FLED
from tracker.model.records import Record


class MayFlee(Record, frozen=True):
    """The base of a sheet that has both. A runaway who is struck down counts as fallen until they are up again."""

    if TYPE_CHECKING:
        # Not as fields, which would come first in every sheet.
        @property
        def status(self) -> str: ...
        @property
        def fled(self) -> bool: ...

    @property
    def shown_status(self) -> str:
        return FLED if self.fled and self.status == "up" else self.status

    @property
    def fights(self) -> bool:
        return self.status == "up" and not self.fled

    @property
    def is_out(self) -> bool:
        """Takes no turns, and is nobody's target."""
        return self.status == "dead" or (self.fled and self.status == "up")

    @property
    def state_in_words(self) -> str:
        """Such as "is dying"."""
        return "has fled" if self.shown_status == FLED else f"is {self.status}"

    @property
    def why_no_target(self) -> str:
        return self.state_in_words + ", and is out of reach" * (self.shown_status == FLED)
