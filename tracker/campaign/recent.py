"""The campaigns that were opened last, for the welcome page."""

from pathlib import Path

from tracker.disk.settings import Settings
from tracker.model.records import Record

_SETTING = "campaigns"
_MOST = 8


class RecentCampaign(Record, frozen=True):
    folder: str
    title: str
    description: str = ""
    """Starts with the game's title, where that is known."""

    def is_of(self, game: str) -> bool:
        return self.description.partition(" · ")[0] in (game, "")


def recent_campaigns(settings: Settings) -> list[RecentCampaign]:
    """The last opened first."""
    return [each for each in settings.get(_SETTING, list[RecentCampaign], []) if "\0" not in each.folder]


def remember_campaign(settings: Settings, folder: Path, title: str, description: str) -> None:
    settings.reload()
    others = [each for each in recent_campaigns(settings) if Path(each.folder) != folder]
    settings.set(_SETTING, [RecentCampaign(str(folder), title, description), *others][:_MOST])


def forget_campaign(settings: Settings, folder: Path) -> None:
    settings.set(_SETTING, [each for each in recent_campaigns(settings) if Path(each.folder) != folder])
