"""What is offered for a campaign that cannot be read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.campaign import party
from tracker.campaign.folder import Campaign
from tracker.campaign.recent import forget_campaign
from tracker.disk.backups import Backup
from tracker.saves.recent import when
from ui.context.notices import Offer
from ui.context.window_context import WindowContext
from ui.files.current_file import Files


def repairs(campaign: Campaign, context: WindowContext, files: Files, show: Callable[[Path], None]) -> list[Offer]:
    def restore(backup: Backup) -> None:
        campaign.file.restore(backup)
        show(campaign.folder)

    def rebuild() -> None:
        party.rebuild(campaign)
        show(campaign.folder)

    def forget() -> None:
        forget_campaign(context.settings, campaign.folder)
        files.changed.emit()

    offers: list[Offer] = []
    if campaign.is_damaged():
        if backup := campaign.file.newest_good_backup():
            offers.append((f"Restore the backup of {when(backup.time)}", partial(restore, backup)))
        offers.append(("Rebuild it from the folder", rebuild))
    elif not campaign.folder.exists():
        offers.append(("Take it off the list", forget))
    return offers
