"""A campaign on disk: one folder with `campaign.json`, the party, the encounters and their pictures."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from tracker.campaign import CAMPAIGN_FILE, PARTY_FILE
from tracker.campaign.record import CampaignRecord, Listing, dump, load
from tracker.disk import images
from tracker.disk.atomic import reason_for, shown
from tracker.disk.backups import Backups
from tracker.disk.folders import data_folder, file_stem
from tracker.disk.json_file import JsonFile
from tracker.disk.json_parser import read_json
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.library.carrying import UNNAMED_PARTY
from tracker.model.encounter import AnyEncounter, Team
from tracker.model.fields import fields_of
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.newcomers import encounter_with_teams
from tracker.ruleset.registry import rule_set
from tracker.saves.document import decode
from tracker.saves.encounter_file import SUFFIX, EncounterFile, create_encounter, read_fight
from tracker.saves.migrations import ForeignFile
from tracker.saves.recent import same_file
from tracker.text.refusal import Refusal

# The window must not freeze for long behind another writer.
_PATIENCE = 2.0


def usual_place() -> Path:
    """Where campaigns go, unless the GM chooses a place."""
    return data_folder() / "campaigns"


def free_folder(place: Path, title: str) -> Path:
    paths = (place / f"{file_stem(title)}{f' {n}' * (n > 1)}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class Campaign:
    """Every method reads what is on disk at that moment, and raises only `Refusal`."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).absolute()
        self.file = JsonFile[CampaignRecord | None](self.folder / CAMPAIGN_FILE, load, dump, None)
        self._fights: dict[str, tuple[object, Fight]] = {}
        images.also_look_in(self.folder / "pictures")

    @classmethod
    def create(cls, folder: Path, rules: AnyRuleSet, title: str) -> "Campaign":
        """It never replaces a campaign. Encounters of this game that are in the folder already become its own."""
        campaign = cls(folder)
        record = CampaignRecord(rules.id, fields_of(CampaignRecord)["title"].load(title))

        def first(old: CampaignRecord | None) -> CampaignRecord:
            if old is not None:
                raise Refusal(f"{shown(folder.name)} is a campaign already.")
            return replace(record, encounters=campaign.encounters_in_folder(rules))

        campaign.file.update(first)
        return campaign

    # Reading

    @property
    def record(self) -> CampaignRecord:
        return self._existing(self.file.read())

    def _existing(self, record: CampaignRecord | None) -> CampaignRecord:
        if record is None:
            raise Refusal(f"{shown(self.folder)} is not a campaign, as it has no {CAMPAIGN_FILE}.")
        return record

    @property
    def rules(self) -> AnyRuleSet:
        name = self.record.rules
        with suppress(Refusal):
            return rule_set(name.strip().casefold())
        return rule_set(name)

    def fight(self, file: str) -> Fight:
        """What one of its files holds. It is read again only when the file has changed."""
        path, signature = self.folder / file, self.signature(file)
        if signature is None:
            raise Refusal(f"{shown(file)} is missing from the campaign's folder.")
        if file not in self._fights or self._fights[file][0] != signature:
            self._fights[file] = signature, self.of_this_game(file, EncounterFile(path, _ignore).open())
        return self._fights[file][1]

    def signature(self, file: str) -> tuple[int, ...] | None:
        """It changes whenever the file does. None if there is no such file."""
        try:
            found = (self.folder / file).stat()
        except (OSError, ValueError):
            return None
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

    def of_this_game(self, file: str, fight: Fight) -> Fight:
        if fight.rules.id != self.rules.id:
            raise Refusal(f"{shown(file)} is a {fight.rules.title} encounter, and the campaign is {self.rules.title}.")
        return fight

    def party(self) -> Fight:
        """The party is an encounter of its own, with a history. It has no file until it is first changed."""
        if os.path.lexists(self.folder / PARTY_FILE):
            return self.fight(PARTY_FILE)
        rules = self.rules
        empty = replace(rules.new_encounter(), title="The party", teams=(Team(UNNAMED_PARTY, players=True),))
        return Fight.new(rules, empty)

    def encounters_in_folder(self, rules: AnyRuleSet) -> tuple[Listing, ...]:
        """Those of that game that open, the least lately changed first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            with suppress(Refusal, OSError):
                if path.name != PARTY_FILE and read_fight(path, _ignore).rules.id == rules.id:
                    found.append((path.stat().st_mtime_ns, path.name))
        return tuple(Listing(name) for _, name in sorted(found))

    # Changing

    def change(self, change: Callable[[CampaignRecord], CampaignRecord]) -> None:
        if change(before := self.record) != before:
            self.file.update(lambda record: change(self._existing(record)))

    def party_path(self) -> Path:
        """The party's file, which is made if need be."""
        if not os.path.lexists(path := self.folder / PARTY_FILE):
            create_encounter(path, self.party())
        return path

    def party_engine(self) -> Engine:
        file = EncounterFile(self.party_path(), patience=_PATIENCE)
        return Engine(self.of_this_game(PARTY_FILE, file.open()), file)

    def add(self, name: str, fight: Fight | None = None) -> Path:
        """A new last encounter, which has only a team for the foes unless it is given."""
        stem, record, rules = file_stem(name), self.record, self.rules
        fight = self.of_this_game(name, fight or Fight.new(rules, encounter_with_teams(rules, for_players=False)))
        used = {PARTY_FILE, *(each.file.casefold() for each in record.encounters)}
        paths = (self.folder / f"{stem}{f' {n}' * (n > 1)}{SUFFIX}" for n in count(1))
        path = next(path for path in paths if path.name.casefold() not in used and not os.path.lexists(path))
        record.placing(Listing(path.name))
        create_encounter(path, fight)
        self.change(lambda record: record.placing(Listing(path.name)))
        self.keep_pictures(fight.encounter)
        return path

    def move_in(self, path: Path, name: str | None = None) -> Path:
        """Make a lone encounter the last of the campaign. Its history and backups go with it."""
        fight = self.of_this_game(path.name, read_fight(path, _refuse))
        if same_file(path.parent, self.folder) and path.suffix.casefold() == SUFFIX:
            if path.name == PARTY_FILE or self.record.listing(path.name):
                raise Refusal(f"{shown(path.name)} is part of this campaign already.")
            self.change(lambda record: record.placing(Listing(path.name)))
            return self.folder / path.name
        if other := campaign_of(path):
            raise Refusal(f"{shown(path.name)} belongs to the campaign {other.record.title}. Take it out there first.")
        moved = self.add(name or path.stem, fight)
        Backups(path).move_to(Backups(moved))
        try:
            path.unlink()
        except OSError as error:
            raise Refusal(
                f"{shown(path.name)} was copied in, but could not be removed: {reason_for(error)}."
            ) from error
        return moved

    def backup_of(self, file: str) -> Fight | None:
        """The newest version of one of its files that still opens."""
        found = Backups(self.folder / file).newest_good(decode)
        return found[1] if found else None

    def restore(self, file: str, fight: Fight) -> None:
        """What it replaces goes to the backups."""
        EncounterFile(self.folder / file).replace_with(fight)

    def restore_backup(self, file: str) -> None:
        if (fight := self.backup_of(file)) is None:
            raise Refusal(f"There is no backup of {shown(file)} on this computer.")
        self.restore(file, fight)

    def is_damaged(self) -> bool:
        """Whether `campaign.json` is lost or cannot be read. One from a newer Fracas is whole, and is left alone."""
        try:
            plain = read_json(self.file.path)
        except Refusal:
            return self.file.path.exists() or (self.folder / PARTY_FILE).exists()
        try:
            load(plain)
        except Refusal as error:
            return not isinstance(error, ForeignFile)
        return False

    def list_anew(self) -> None:
        """Replace a damaged `campaign.json`, which is set aside, by a list of the encounters in the folder."""
        rules = None
        for path in (self.folder / PARTY_FILE, *sorted(self.folder.glob(f"*{SUFFIX}"))):
            with suppress(Refusal):
                rules = rules or read_fight(path, _ignore).rules
        if rules is None:
            raise Refusal(f"{shown(self.folder.name)} has no encounter from which to rebuild the campaign.")
        record = CampaignRecord(rules.id, file_stem(self.folder.name), self.encounters_in_folder(rules))
        JsonFile[CampaignRecord | None](self.file.path, load, dump, record).restore(None)

    def keep_pictures(self, encounter: AnyEncounter) -> None:
        """Copy an encounter's pictures into the folder, so that they travel with it."""
        images.copy_images(encounter.image_hashes, self.folder / "pictures")


def _ignore(_warning: str) -> None:
    """A file's warnings are told when the window opens it."""


def _refuse(warning: str) -> None:
    """A file that can be read only in part is not moved, since the rest would be lost with it."""
    raise Refusal(warning)


def campaign_of(path: Path) -> Campaign | None:
    """The campaign whose party or encounter a file is. Raises `Refusal` if the folder's campaign is damaged."""
    if not os.path.lexists(path.parent / CAMPAIGN_FILE):
        return None
    campaign = Campaign(path.parent)
    return campaign if campaign.record.listing(path.name) or path.name == PARTY_FILE else None
