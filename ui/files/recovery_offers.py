"""What the GM is offered when a file will not open, or a recovery copy is waiting."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker.disk.atomic import shown
from tracker.disk.backups import Backups
from tracker.disk.read_bytes import read_bytes, unreadable
from tracker.saves.document import decode, decode_present
from tracker.saves.recent import same_file, when
from tracker.saves.recovery import RecoveryCopy, recovery_copies
from tracker.saves.versions import restore
from tracker.text.refusal import Refusal
from ui.context.notices import Offer
from ui.files.current_file import Files


def explain(files: Files, path: Path, refusal: Refusal) -> None:
    """Whatever is rescued opens as an untitled copy, so that the file itself stays as it is."""
    offers: list[Offer] = []
    name = f"{path.stem} recovered"
    if found := Backups(path).newest_good(decode):
        backup, fight = found
        offers.append((f"Open the backup of {when(backup.time)}", partial(files.open_copy, fight, name)))
    with suppress(Refusal):
        present = decode_present(read_bytes(path))
        if not found or found[1].encounter != present.encounter:
            offers.append(("Open it without its history", partial(files.open_copy, present, name)))
    offers.append(("Try again", partial(files.open, path)))
    files.context.notices.post("file", "bad", refusal.message, offers)


def offer_recovery(files: Files) -> None:
    """One at a time. A copy stays on offer, start after start, until the GM has said what to do with it."""
    live = files.watcher and files.watcher.store.copy_path
    copy = next((each for each in recovery_copies() if each.path != live), None)
    if copy is None:
        files.context.notices.clear("recovery")
        return
    message = f"{shown(copy.origin.name)} could not be saved, so there is a recovery copy of {when(copy.time)}."
    offers = [("Recover it", partial(_recover, files, copy)), ("Not needed", partial(_retire, files, copy))]
    files.context.notices.post("recovery", "warn", message, offers)


def _recover(files: Files, copy: RecoveryCopy) -> None:
    """Into the file that it came from, if that opens; else as an untitled encounter."""
    try:
        fight = decode(read_bytes(copy.path))
    except Refusal as refusal:
        files.refuse(unreadable(copy.path, refusal).message)
        return
    watcher = files.watcher if files.open(copy.origin) else None
    if watcher and same_file(watcher.path, copy.origin) and watcher.session.rules is fight.rules:
        try:
            restore(watcher.session.engine, fight, f"The GM restores the recovery copy of {when(copy.time)}")
        except Refusal as refusal:
            files.refuse(refusal.message)
            return
        finally:
            watcher.session.catch_up()
    elif not files.open_copy(fight, f"{copy.origin.stem} recovered"):
        return
    if files.watcher and not files.watcher.store.at_risk:
        _retire(files, copy)


def _retire(files: Files, copy: RecoveryCopy) -> None:
    try:
        copy.retire()
    except (OSError, Refusal):
        files.context.notices.clear("recovery")
    else:
        offer_recovery(files)
