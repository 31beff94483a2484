"""The party on a campaign's page: how each hero stands, and who sits out."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from tracker.campaign import PARTY_FILE
from tracker.campaign.folder import Campaign
from tracker.commands.ending import Rest
from tracker.model.characters import character_keys
from tracker.model.fields import value_of
from tracker.model.records import Who
from tracker.scene.command import objection
from tracker.scene.field_text import value_in_words
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.secret_mark import marked_if
from tracker.text.sentences import listing, shortened
from ui.campaign.bar import Bar
from ui.campaign.controller import CampaignController
from ui.context.faces import face_of
from ui.style import theme
from ui.widgets import Avatar, Button, Label, NameLabel, Surface, column, row, scrolled


def _columns_in_words(scene: AnyScene, who: Who) -> Iterator[str]:
    """Such as "Card: K", for a game that has no health to show."""
    for each in scene.rules.columns:
        if value := value_of(scene[who], each.field):
            words = value_in_words(scene.rules.fields[each.field], value, scene)
            yield f"{each.title}: {marked_if(value in scene[who].secret_texts, shortened(words))}"


class HeroRow(Surface):
    """A face, a name, the health, and under them whatever else is worth knowing."""

    def __init__(self, *extras: QWidget) -> None:
        super().__init__("raised")
        self.avatar, self.bar = Avatar(size=38), Bar(52)
        self.name, self.health, self.facts = NameLabel(role="strong"), Label(), Label(role="muted", wrap=True)
        # A long name gives way to the figures.
        self.health.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.health.setMinimumWidth(self.health.fontMetrics().horizontalAdvance("00/00"))
        self.health.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        under = row(self.facts, *extras)
        under.setStretch(0, 1)
        words = column(row(self.name, None, self.bar, self.health), under, gap=0)
        self.setLayout(row(self.avatar, words, margin=(10, 7), gap=10))

    def show_hero(self, scene: AnyScene, who: Who, toll: str | None = None, ending: Sequence[str] = ()) -> None:
        """A fight's `toll` stands in place of the game's chips, which then tell of a round that is over.

        `ending` is what ends with the fight.
        """
        each, glance = scene[who], scene.rules.glance(scene, who)
        self.avatar.set_avatar(each.name, theme.team_color(scene.team_colors()[each.team]), face_of(scene, who))
        self.name.setText(each.name)
        self.setAccessibleName(each.name)
        now, most = glance.health or (0, 0)
        self.bar.set_share(now / most if most else 0)
        self.bar.setVisible(glance.health is not None)
        self.health.setText(f"{now}/{most}" if glance.health else "")
        facts = [toll, "" if glance.standing else glance.status.capitalize()]
        if toll is None and not glance.health:
            facts += _columns_in_words(scene, who)
        marked = {one.text: marked_if(one.secret, one.text) for one in each.conditions}
        facts += [words for text, words in marked.items() if text not in ending]
        if ending:
            facts.append(f"Ends with the fight: {listing((marked.get(text, text) for text in ending), most=3)}")
        facts += [chip.meaning or chip.text for chip in glance.chips if glance.standing and toll is None]
        self.facts.setText(" · ".join(filter(None, facts)) or ("Unhurt" if 0 < now == most else "Hurt" if most else ""))
        self.facts.set_tone("muted" if glance.standing else "bad")

    def in_words(self) -> str:
        return ", ".join(filter(None, (label.text() for label in (self.name, self.health, self.facts))))


class _MemberRow(HeroRow):
    sitting_changed = Signal(bool)

    def __init__(self) -> None:
        box = QCheckBox("Sits out")
        super().__init__(box)
        self.sits_out = box
        self.sits_out.setFont(theme.font(13))
        self.sits_out.clicked.connect(self.sitting_changed)


class PartyList(Surface):
    def __init__(self, controller: CampaignController, campaign: Campaign) -> None:
        super().__init__()
        self._controller, self._campaign = controller, campaign
        self.rows: dict[str, _MemberRow] = {}
        self.edit, self.rest, self.restore = Button("Edit the party"), Button("Rest"), Button("Restore its backup")
        self.edit.clicked.connect(self._edit)
        self.rest.clicked.connect(lambda: controller.rest_party(campaign))
        self.rest.setToolTip("A full rest for everyone. It can be undone.")
        self.restore.clicked.connect(self._restore)
        self.note = Label(role="muted", wrap=True)
        self._list = column(gap=6)
        body = QWidget()
        body.setLayout(column(self._list, self.note, self.restore, None))
        self.caption = Label(role="caption")
        self.setLayout(column(self.caption, scrolled(body), row(self.rest, self.edit), margin=14, gap=10))

    def refresh(self, running: Sequence[str] = ()) -> None:
        """`running` names the fights that have begun and are not finished."""
        try:
            fight, absent, fault = self._campaign.party(), self._campaign.record.sitting_out, ""
        except Refusal as refusal:
            fight, absent, fault = None, (), refusal.message
        scene = fight.scene() if fight else None
        keys = character_keys(fight.history, fight.encounter) if fight else {}
        for key in self.rows.keys() - keys.values():
            self.rows[key].hide()
            self.rows.pop(key).deleteLater()
        for place, (who, key) in enumerate(keys.items()):
            assert scene is not None
            if key not in self.rows:
                self.rows[key] = _MemberRow()
                self.rows[key].sitting_changed.connect(partial(self._seat, key))
            member = self.rows[key]
            self._list.insertWidget(place, member)
            member.show_hero(scene, who)
            member.sits_out.setChecked(key in absent)
            member.sits_out.setAccessibleName(f"{scene.name(who)} sits out")
            member.name.set_tone("muted" if key in absent else "plain")
        empty = "Nobody yet. Type the heroes in, import a spreadsheet, or add a party from the library."
        behind = f"What has happened in {listing(running, most=2)} comes here once you finish it." * bool(running)
        self.caption.setText("The party, before the open fight" if running else "The party, as it now stands")
        self.note.setText(fault or (behind if keys else empty))
        self.note.set_tone("bad" if fault else "muted")
        self.restore.setVisible(bool(fault) and self._campaign.backup_of(PARTY_FILE) is not None)
        self.edit.setText("Edit the party" if keys or fault else "Add the party")
        self.edit.set_role("normal" if keys or fault else "primary")
        why_not = objection(Rest(tuple(keys)), scene) if scene else None
        self.rest.set_reason(why_not.message if why_not else None if keys else "There is no party to rest.")

    def _seat(self, key: str, sits_out: bool) -> None:
        with self._controller.refusals_told():
            self._controller.change_list(
                self._campaign,
                f"{self.rows[key].name.text()} {'sits out' if sits_out else 'plays again'}",
                lambda record: record.seating(key, sits_out),
                lambda record: record.seating(key, not sits_out),
            )
        self._controller.changed.emit()

    def _edit(self) -> None:
        with self._controller.refusals_told():
            self._controller.files.open(self._campaign.party_path())

    def _restore(self) -> None:
        with self._controller.refusals_told():
            self._campaign.restore_backup(PARTY_FILE)
        self._controller.changed.emit()
