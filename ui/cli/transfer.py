"""`fracas export`."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from tracker.campaign import CAMPAIGN_FILE
from tracker.disk.atomic import shown
from tracker.saves import encounter_file
from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.writing import FORMATS, scene_to_export, write_roster

_REPORTS = (".md", ".html", ".pdf")


def _export_campaign(folder: Path, out: Path, players: bool) -> int:
    from tracker.campaign.folder import Campaign
    from tracker.campaign.recap import campaign_recap
    from ui.reports.export import save_report

    if out.suffix.lower() not in _REPORTS:
        raise Refusal(f"A campaign is exported as a recap, so {shown(out)} must end in .md, .html or .pdf.")
    save_report(campaign_recap(Campaign(folder), players), out)
    return 0


def export(arguments: Namespace) -> int:
    out: Path = arguments.out
    ending = out.suffix.lower()
    if ending not in (*FORMATS, *_REPORTS, ".fracas"):
        raise Refusal(
            f"{shown(out)} must end in .csv or .xlsx (roster), .md, .html or .pdf (report), or .fracas (copy)."
        )
    if arguments.players and ending not in _REPORTS:
        raise Refusal(f"Only a report has a players' version: a {ending} file holds the GM's secrets.")
    folder = arguments.file.parent if arguments.file.name == CAMPAIGN_FILE else arguments.file
    if os.path.lexists(folder / CAMPAIGN_FILE):
        return _export_campaign(folder, out, arguments.players)
    fight = encounter_file.read_fight(arguments.file)
    with suppress(OSError):
        if out.samefile(arguments.file):
            raise Refusal(f"{shown(out)} is the encounter itself; choose another name.")
    if ending in FORMATS:
        write_roster(scene_to_export(fight), out)
    elif ending in _REPORTS:
        from ui.reports.export import write_report

        write_report(fight, out, arguments.players, arguments.file.stem)
    else:
        encounter_file.export_without_history(fight, out)
    return 0
