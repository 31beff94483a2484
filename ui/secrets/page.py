"""Every text that players could read, each with its mark, and what they call the teams and groups."""

from PySide6.QtWidgets import QWidget

from tracker.commands.roster import Group, title_names
from tracker.commands.secrets import Renumber
from tracker.commands.settings import SetTeam
from tracker.model.fields import fields_of
from tracker.scene.disguises import public_group_names, public_team_names, telling_names
from tracker.scene.field_text import read_cell
from tracker.scene.gm_texts import GmText, disguise_of, texts_of
from tracker.scene.numbering import gaps
from tracker.scene.placement import find_team, group_members
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, shortened
from ui.context.audience import AudienceButton
from ui.context.session import Session
from ui.widgets import Button, ErrorLabel, Label, Surface, clear_layout, column, row
from ui.widgets.entry import TextBox

_KINDS = {
    "title": "Title",
    "ending": "Ending",
    "goal": "Goal",
    "condition": "Condition",
    "team": "Team",
    "group": "Group",
}
_MOST_ROWS, _MOST_NAMES = 60, 6
Key = tuple[str, str]


class _TextRow(Surface):
    def __init__(self, session: Session, places: list[GmText]) -> None:
        super().__init__("raised")
        self._session, self.places = session, places
        self.mark = AudienceButton(session, lambda: self.places)
        self.where = Label(role="muted", wrap=True)
        words = Label(shortened(places[0].text, 120), "strong", wrap=True)
        head = row(column(words, self.where, gap=0), self.mark)
        head.setStretch(0, 1)
        self.body = column(head, margin=(10, 6, 6, 6), gap=4)
        self.setLayout(self.body)

    def refresh(self) -> None:
        self.mark.refresh()
        self.where.setText(self._where())

    def _where(self) -> str:
        first, scene = self.places[0], self._session.scene
        ids = tuple(each.owner for each in self.places if isinstance(each.owner, int))
        whose = title_names(scene, ids) or (str(first.owner) if first.kind == "goal" else "")
        team = find_team(scene, whose) if first.kind == "goal" else None
        unseen = "not shown, since it is no players' team" if team and not team.players else ""
        return " · ".join(filter(None, (_KINDS.get(first.kind), whose, unseen))) or "On the table"


class _NameRow(_TextRow):
    """A team or a group, which can also have an alias."""

    def __init__(self, session: Session, places: list[GmText]) -> None:
        super().__init__(session, places)
        self._name, self._is_team = places[0].text, places[0].kind == "team"
        self.alias, self.error = (
            TextBox(f"Alias of {self._name}", "Alias, such as Townsfolk"),
            ErrorLabel(),
        )
        self.alias.editingFinished.connect(self._commit)
        self.body.addWidget(self.alias)
        self.body.addWidget(self.error)
        self.error.hide()

    def _stored_alias(self) -> str | None:
        scene = self._session.scene
        team = find_team(scene, self._name)
        return team.alias if team and self._is_team else disguise_of(scene.frame, self._name).alias

    def refresh(self) -> None:
        super().refresh()
        if not self.alias.isModified():
            self.alias.setText(self._stored_alias() or "")

    def _where(self) -> str:
        encounter = self._session.fight.encounter
        if self._is_team:
            seen = public_team_names(encounter).get(self._name)
        else:
            names = public_group_names(encounter)
            seen = next(
                (names[each.id] for each in group_members(self._session.scene, self._name) if each.id in names), None
            )
        return f"{_KINDS[self.places[0].kind]} · {f'players see {seen}' if seen else 'out of sight'}"

    def _commit(self) -> None:
        if not self.alias.isModified():
            return
        scene, refusal = self._session.scene, None
        members = tuple(each.id for each in group_members(scene, self._name))
        try:
            alias = read_cell(fields_of(SetTeam)["name"], self.alias.text(), scene)
            if alias != self._stored_alias():
                refusal = self._session.attempt(
                    SetTeam(self._name, alias=alias) if self._is_team else Group(members, alias=alias)
                )
        except Refusal as unread:
            refusal = unread
        self.alias.setModified(refusal is not None)
        self.alias.set_invalid(refusal is not None)
        self.error.setText(refusal.message if refusal else "")
        self.error.setVisible(refusal is not None)


class SecretsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: dict[Key, _TextRow] = {}
        self._list, self._note = column(gap=6), Label(role="muted", wrap=True)
        self.renumber = Button("Renumber to close the gaps")
        self.renumber.clicked.connect(self._renumber)
        self.setLayout(column(self._note, self.renumber, self._list, None, margin=(0, 0, 4, 0), gap=6))
        self.setProperty("with_preview", True)
        session.changed.connect(self._refresh)
        self._refresh()

    def _renumber(self, _checked: bool = False) -> None:
        self._session.do(Renumber())

    def _who_is_secret(self) -> list[str]:
        hidden = [each.name for each in self._session.scene if each.hidden]
        disguised = [f"{each.name} as {each.alias}" for each in self._session.scene if each.alias]
        telling = list(telling_names(self._session.fight.encounter.combatants))
        kinds = (("Hidden", hidden), ("Disguised", disguised), ("In sight, with a secret name in theirs", telling))
        return [f"{title}: {listing(names, most=_MOST_NAMES)}." for title, names in kinds if names]

    def _refresh(self) -> None:
        found: dict[Key, list[GmText]] = {}
        for text in texts_of(self._session.rules, self._session.fight.encounter):
            found.setdefault(("table" if text.kind == "sheet" else text.kind, fold(text.text)), []).append(text)
        keys = sorted(found, key=lambda key: key[0] in ("team", "group"))[:_MOST_ROWS]
        if keys != list(self.rows):
            clear_layout(self._list)
            self.rows = {
                key: (_NameRow if key[0] in ("team", "group") else _TextRow)(self._session, found[key]) for key in keys
            }
            for each in self.rows.values():
                self._list.addWidget(each)
        for key, each in self.rows.items():
            each.places = found[key]
            each.refresh()
        more = f" These are the first {_MOST_ROWS} of {len(found)}." if len(found) > _MOST_ROWS else ""
        hint = f"Click a mark to change who may read the text.{more}"
        about_texts = hint if found else "Titles, teams and conditions are listed here once there are any."
        self._note.setText("\n".join((*self._who_is_secret(), about_texts)))
        self.renumber.setHidden(not gaps(self._session.scene))
