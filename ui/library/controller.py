"""What the window does with the library. Each change is saved at once, is told in a notice, and can be undone."""

import json
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal

from tracker.commands.roster import AS_IT_IS
from tracker.disk.backups import Backup
from tracker.engine.fight import Fight
from tracker.library import capture, enlisting, parties
from tracker.library.bestiary import ROLL_HP, with_rolled_hp
from tracker.library.carrying import keyed_scene
from tracker.library.entries import Entry, Item, Library, key_of_item
from tracker.library.file import export_library, library_file, read_exported
from tracker.library.importing import arrivals_in_words
from tracker.library.lookup import items_for
from tracker.model.encounter import Team
from tracker.model.records import Who
from tracker.ruleset.registry import rule_set
from tracker.scene.placement import FOE_TEAMS
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, fold, listing, quoted
from ui.context.notices import Offer
from ui.context.window_context import WindowContext
from ui.library.drag import LIBRARY_MIME, NOTICE

_UNDO_DEPTH = 50


def _called(item: Item) -> str:
    return f"the {item.kind} {quoted(item.name, 60)}"


class LibraryController(QObject):
    changed = Signal(object)
    """With the item to show, or None."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context, self.hides_newcomers = context, False
        context.session_changed.connect(partial(self.hide_newcomers, False))
        self._past: deque[tuple[Library, Library, Fight | None]] = deque(maxlen=_UNDO_DEPTH)
        """The library before and after each change, and the fight as it stood then."""
        context.library_changed_last = lambda: bool(self._past) and self._past[-1][2] is self._fight()

    def _fight(self) -> Fight | None:
        return self._context.session.fight if self._context.session else None

    def _refuse(self, refusal: Refusal) -> None:
        self._context.notices.post(NOTICE, "bad", refusal.message)

    # The file

    def read(self) -> Library | None:
        """The library. If its file is damaged: None, and a notice that offers a way on."""
        try:
            return library_file().read()
        except Refusal as refusal:
            backup = library_file().newest_good_backup()
            offer = f"Restore the backup of {backup.time:%d %b, %H:%M}" if backup else "Set it aside and start anew"
            self._context.notices.post(NOTICE, "bad", refusal.message, [(offer, partial(self._restore, backup))])
            return None

    def _restore(self, backup: Backup | None) -> None:
        try:
            library_file().restore(backup)
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._context.notices.post(NOTICE, "good", "The library is back; the unreadable file is kept beside it.")
            self.changed.emit(None)

    def _update(self, change: Callable[[Library], Library]) -> tuple[Library, Library]:
        """The library before and after. Raises `Refusal`."""
        seen = []

        def watched(library: Library) -> Library:
            seen.append(library)
            return change(library)

        after = library_file().update(watched)
        if after != seen[-1]:
            self._past.append((seen[-1], after, self._fight()))
        return seen[-1], after

    def _tell(self, before: Library, after: Library, message: str, show: Item | None = None, *offers: Offer) -> None:
        undo: list[Offer] = [("Undo", self.undo)] if before != after else []
        self._context.notices.post(NOTICE, "good", message, [*offers, *undo])
        if not offers:
            self._context.notices.clear_later(NOTICE)
        self._context.actions.changed.emit()
        self.changed.emit(show)

    def can_undo(self) -> bool:
        return bool(self._past)

    def undo(self) -> None:
        if not self._past:
            return
        try:
            library_file().update(lambda library: library.undoing(*self._past[-1][:2]))
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._past.pop()
            self._context.actions.changed.emit()
            self._context.notices.post(NOTICE, "good", "The last change to the library is undone.")
            self.changed.emit(None)

    # Changing it

    def save(self, items: Sequence[Item], with_wounds: Callable[[], None] | None = None) -> None:
        """Keep items, each in place of any namesake. If they were mended, `with_wounds` saves them as they were."""
        try:
            before, after = self._update(lambda library: library.changed(items))
        except Refusal as refusal:
            self._refuse(refusal)
            return
        known = before.by_key()
        replaced = [item.name for item in items if key_of_item(item) in known]
        what = _called(items[0]) if len(items) == 1 else counted(len(items), "combatant")
        old = "one" if len(items) == 1 else listing(replaced, most=3)
        instead = f", in place of the old {old}" if replaced else ""
        offers = [("Keep the wounds", with_wounds)] if with_wounds else []
        self._tell(before, after, f"Saved {what}{' unhurt' * bool(offers)} in the library{instead}.", items[0], *offers)

    def edit(self, old: Item | None, new: Item) -> None:
        """Raises `Refusal`, for the editor to show."""
        gone = [key_of_item(old)] if old else []
        if isinstance(old, Entry) and isinstance(new, Entry) and old.kind == "party":
            # A party that the rule set can no longer use may be the very thing that the GM is mending.
            with suppress(Refusal):
                new = parties.succeeding(rule_set(old.rules), old, new)

        def change(library: Library) -> Library:
            if key_of_item(new) in library.by_key() and key_of_item(new) not in gone:
                raise Refusal(f"The library already has {_called(new)}.", "name")
            return library.changed([new], gone)

        self._tell(*self._update(change), f"Saved {_called(new)} in the library.", new)

    def delete(self, item: Item) -> None:
        try:
            change = self._update(lambda library: library.changed(remove=[key_of_item(item)]))
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._tell(*change, f"Deleted {_called(item)} from the library.")

    def import_file(self, path: Path) -> None:
        try:
            self.take_in(path.name, read_exported(path))
        except Refusal as refusal:
            self._refuse(refusal)

    def take_in(self, source: str, offered: Library) -> None:
        """Add items, replacing none."""
        try:
            before, after = self._update(lambda library: library.changed(library.arrivals(offered)))
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._tell(before, after, arrivals_in_words(source, offered, before, after))

    def export_file(self, path: Path) -> None:
        if (library := self.read()) is not None:
            try:
                export_library(library, path)
            except Refusal as refusal:
                self._refuse(refusal)
            else:
                self._context.notices.post(NOTICE, "good", f"{path.name} has {counted(len(library.items), 'item')}.")

    # From the encounter

    def save_each(self, ids: Sequence[Who]) -> None:
        def entries(scene: AnyScene) -> list[Entry]:
            every = (capture.combatant_entry(scene, who) for who in reversed(ids))
            return list({key_of_item(entry): entry for entry in every}.values())

        self._save_mended(ids, entries)

    def save_group(self, ids: Sequence[Who]) -> None:
        self._save_mended(ids, lambda scene: [capture.group_entry(scene, ids)])

    def _save_mended(self, ids: Sequence[Who], entries: Callable[[AnyScene], list[Entry]]) -> None:
        if session := self._context.session:
            scene = keyed_scene(session.fight)
            as_they_are = partial(self.save, entries(scene))
            if capture.mend_foes(scene, ids):
                self.save(entries(scene), as_they_are)
            else:
                as_they_are()

    def save_selection(self) -> None:
        """A whole team of the players' as a party, members of one group as that group, and any others one by one."""
        if (session := self._context.session) and (ids := session.selection):
            team = session.scene.team_of(ids[0])
            groups = {(session.scene[who].team, session.scene[who].group) for who in ids}
            if (
                len(ids) > 1
                and team.players
                and set(ids) == {each.id for each in session.scene if each.team == team.name}
            ):
                self.save_party(team)
            elif len(ids) > 1 and len(groups) == 1 and session.scene[ids[0]].group:
                self.save_group(ids)
            else:
                self.save_each(ids)

    def save_party(self, team: Team | None = None) -> None:
        """Save a team; without one, the players' or else the selected one. A party that is in play is saved back."""
        session, library = self._context.session, self.read()
        if session is None or library is None or not len(session.scene):
            return
        scene = session.scene
        if team is None:
            teams = [scene.team_of(who) for who in (*session.selection, *scene.ids())]
            likely = [each for each in teams if session.selection or fold(each.name or "") not in FOE_TEAMS]
            team = next((each for each in teams if each.players), (likely or teams)[0])
        self._keep_party(team, parties.saved_party(keyed_scene(session.fight), library, team))

    def save_back(self, party: Entry) -> None:
        if (session := self._context.session) and (team := parties.team_in_play(keyed_scene(session.fight), party)):
            self._keep_party(team, party)

    def _keep_party(self, team: Team, known: Entry | None, insist: bool = False) -> None:
        session, library = self._context.session, self.read()
        if session is None or library is None:
            return
        try:
            if known and not insist and (newer := parties.newer_in_library(session.fight, known, team)):
                message = f"Nothing was saved, as the library may hold a newer state of {listing(newer, most=5)}."
                self._offer(message, "Overwrite the library", partial(self._keep_party, team, known, insist=True))
                return
            party = parties.party_to_save(session.fight, library, team, known)
            before, after = self._update(lambda library: library.changed([party]))
        except Refusal as refusal:
            self._refuse(refusal)
            return
        where = "back, as this fight has left it" if key_of_item(party) in before.by_key() else "in the library"
        absent = parties.absentees(session.scene, party)
        kept = f", and kept the absent {listing(absent, most=4)} unchanged" if absent else ""
        self._tell(before, after, f"Saved {_called(party)} {where}{kept}.", party)

    # Into the encounter

    def hide_newcomers(self, hidden: bool) -> None:
        self.hides_newcomers = hidden

    def add(self, entry: Entry, count: int | None, team: str | None = AS_IT_IS, group: str | None = None) -> bool:
        session = self._context.session
        if session is None or session.rules.id != entry.rules:
            return False
        try:
            if entry.kind == "party" and count in (None, 1):
                return self._add_party(entry)
            entry = enlisting.on_its_side(entry, session.scene)
            rolled = self._context.settings.get(ROLL_HP, bool, False)
            step = enlisting.enlisting(with_rolled_hp(entry) if rolled else entry, count, team, group)
            return session.do(step.hiding() if self.hides_newcomers else step)
        except Refusal as refusal:
            self._refuse(refusal)
            return False

    def _add_party(self, party: Entry, insist: bool = False) -> bool:
        session = self._context.session
        if session is None:
            return False
        newer = [] if insist else parties.newer_in_fight(session.fight, party)
        step = parties.joining(session.fight, party, sparing=newer)
        if step and not session.do(step):
            return False
        self._context.notices.clear(NOTICE)
        if newer:
            names = listing(map(session.scene.name, newer), most=5)
            message = f"Kept {names} as in this encounter, as the library's state may be older."
            self._offer(message, "Use the library's", partial(self._add_party, party, insist=True))
        elif step is None:
            self._context.notices.post(NOTICE, "good", f"{party.name} is here already, and up to date.")
        return True

    def _offer(self, message: str, button: str, overwrite: Callable[[], object]) -> None:
        """An offer to overwrite a newer state. It lapses with the encounter of which it speaks."""
        session = self._context.session

        def accept() -> None:
            self._context.notices.clear(NOTICE)
            if self._context.session is session:
                overwrite()

        self._context.notices.post(NOTICE, "warn", message, [(button, accept)])

    def drop(self, mime: QMimeData, team: str | None, group: str | None) -> bool:
        key, count = json.loads(bytes(mime.data(LIBRARY_MIME).data()))
        items = items_for(self.read() or Library(), key[0])
        entry = next((item for item in items if key_of_item(item) == tuple(key)), None)
        return isinstance(entry, Entry) and self.add(entry, count, team, group)
