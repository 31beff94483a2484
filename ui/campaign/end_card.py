"""What stands in place of the game's panel: a finished fight's end card, or a word on the party's own file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.campaign import party
from tracker.campaign.progress import ends_with_the_fight, tolls
from tracker.commands.ending import Finish, Reopen, Rest, ending_text
from tracker.forecast.tactics import tactics_of
from tracker.model.fields import fields_of
from tracker.model.records import Who
from tracker.players.view import public_scene
from tracker.reports.aftermath import before_the_rest, without_the_rest
from tracker.reports.timeline import TimelineCache
from tracker.saves.encounter_file import SUFFIX
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, listing
from ui.campaign.controller import CampaignController
from ui.campaign.name_box import NameBox
from ui.campaign.new_dialog import ask_for_new
from ui.campaign.party_list import HeroRow
from ui.context.session import Session
from ui.style import theme
from ui.widgets import Button, FlowLayout, Label, column, row, scrolled

_SHORT_OUTCOME = 50
_MOST_HEROES = 40
_ALWAYS = ("Reword", "Fight on", "Save the GM's report…")
_WITHOUT_A_CAMPAIGN = ("Next encounter from a file…", "Start a campaign")


def _has_recovered(who: Who, fought: AnyScene, present: AnyScene) -> bool:
    was, now = (scene.rules.glance(scene, who).health for scene in (fought, present))
    return bool(was and now and now[0] > was[0])


class EndCard(QWidget):
    def __init__(self, controller: CampaignController, session: Session) -> None:
        super().__init__()
        self._controller, self._session = controller, session
        self._timelines = TimelineCache()
        self.caption = Label(role="caption")
        self.outcome = NameBox("How it ended", "big", wrap=True)
        self.outcome.rename = self._reword
        self.audience, self.ahead = Label(role="muted", wrap=True), Label(role="muted", wrap=True)
        self.worth = Label(role="muted", wrap=True)
        self.next, self.rest, self.recap = (
            Button("Next encounter", "Enter", "primary"),
            Button("Rest"),
            Button("Save recap…"),
        )
        self.next.clicked.connect(self._go_on)
        self.rest.clicked.connect(self._rest)
        self.rest.setToolTip("A full rest for the whole party. It can be undone.")
        self.recap.clicked.connect(lambda: controller.context.actions.trigger("report-players"))
        self.recap.setToolTip("Export the players' recap of this fight")
        self._lesser = {text: Button(text, role="quiet") for text in (*_ALWAYS, *_WITHOUT_A_CAMPAIGN)}
        reword, fight_on, report, prepared, start = self._lesser.values()
        report.clicked.connect(lambda: controller.context.actions.trigger("report-gm"))
        report.setToolTip("Export everything about this fight, secrets too")
        prepared.set_role("normal")
        reword.clicked.connect(self.outcome.start)
        fight_on.clicked.connect(lambda: session.do(Reopen()))
        prepared.clicked.connect(self._ask_for_file)
        prepared.setToolTip("Open an encounter that you have prepared, and take this party into it")
        start.clicked.connect(lambda: ask_for_new(controller, with_open_encounter=True))
        lesser = FlowLayout(gap=0)
        for button in self._lesser.values():
            lesser.addWidget(button)
        self.heroes: dict[Who, HeroRow] = {}
        self._list = column(gap=6)
        body = QWidget()
        body.setLayout(column(self.caption, self.outcome, self.audience, self.worth, 4, self._list, None, gap=4))
        buttons = row(self.next, self.rest, self.recap)
        buttons.setStretch(0, 1)
        self.setLayout(column(scrolled(body), self.ahead, buttons, lesser, gap=6))
        self.setFocusProxy(self.next)
        # Once the party has followed the step.
        session.stored.connect(self._refresh)
        controller.changed.connect(self._refresh)
        controller.files.changed.connect(self._show_what_is_ahead)
        self._refresh()

    def _refresh(self) -> None:
        scene, ending = self._session.scene, self._session.fight.encounter.ending
        if ending is None:
            return
        number, words = scene.rules.round(scene.table), ending_text(before_the_rest(self._session.fight).scene())
        # A round that has only just begun is not counted in the report either.
        unplayed = number and number > 1 and number not in self._timelines.timeline(self._session.fight).rounds
        when = f"after round {number - 1}" if number and unplayed else f"in round {number}"
        self.caption.setText(f"The fight ended {when}" if number else "The end")
        self.outcome.set_name(words)
        self.outcome.label.setFont(theme.font(28 if len(words) <= _SHORT_OUTCOME else 18, True))
        worth = self._session.rules.tactics_module and tactics_of(self._session.rules).reward(scene)
        remarks = (f"The foes are worth {worth}." if worth else "", self._session.rules.closing_remark(scene))
        self.worth.setText(" ".join(filter(None, remarks)))
        self.worth.setVisible(any(remarks))
        seen = ending_text(public_scene(self._session.fight))
        otherwise = f"Players are shown “{seen}”." if not ending.text and seen != ending_text(scene) else ""
        self.audience.setText("These words are secret. Players are not shown them." if ending.secret else otherwise)
        self.audience.setVisible(bool(self.audience.text()))
        why_not = self._session.why_not(Rest())
        self.rest.set_reason(why_not.message if why_not and not self._party_needs_rest() else None)
        self._show_heroes()
        self._show_what_is_ahead()

    def _party_needs_rest(self) -> bool:
        """As when someone who sits out is hurt, and nobody here."""
        campaign, path = self._controller.current, self._controller.files.path
        return bool(campaign and path and party.needs_rest(campaign, path.name))

    def _rest(self) -> None:
        if (campaign := self._controller.current) and self._session.why_not(Rest()) and self._party_needs_rest():
            self._controller.rest_party(campaign)
        else:
            self._session.do(Rest())
        self.next.setFocus()

    def _show_heroes(self) -> None:
        scene, at_home = self._session.scene, self._controller.other_health()
        told = tolls(self._session.fight, self._timelines)
        ids, fought = scene.players()[:_MOST_HEROES], without_the_rest(self._session.fight).scene()
        for who in self.heroes.keys() - set(ids):
            self.heroes[who].hide()
            self.heroes.pop(who).deleteLater()
        for place, who in enumerate(ids):
            self._list.insertWidget(place, self.heroes.setdefault(who, self.heroes.get(who) or HeroRow()))
            rested = "Recovered since" if told.get(who) and _has_recovered(who, fought, scene) else ""
            now = "In the party now: {}/{}".format(*at_home[who]) if who in at_home else ""
            toll = " · ".join(filter(None, (told.get(who), rested, now)))
            self.heroes[who].show_hero(scene, who, toll, ends_with_the_fight(self._session.rules, scene[who]))
        # The keyboard starts there, and reaches none of the rows.
        self.next.setAccessibleDescription("\n".join(self.heroes[who].in_words() for who in ids))

    def _show_what_is_ahead(self) -> None:
        campaign, following = self._controller.current, self._controller.next_chapter()
        self.next.setText("Next encounter" if campaign else "New encounter")
        for text in _WITHOUT_A_CAMPAIGN:
            self._lesser[text].setVisible(campaign is None)
        if following:
            self.ahead.setText(f"Next: {following.name}")
        elif campaign:
            self.ahead.setText("Nothing more is prepared, so Next encounter leads to the campaign's page.")
        elif self.heroes:
            scene = self._session.scene
            dead = [scene.name(who) for who in scene.players() if scene.rules.glance(scene, who).status == "dead"]
            among = f", of whom {listing(dead, most=3)} {'are' if dead[1:] else 'is'} dead" if dead else ""
            self.ahead.setText(f"{counted(len(scene.players()), 'player')} will come along{among}.")
        else:
            self.ahead.setText("No team is marked as the players', so nobody is carried on.")

    def _reword(self, text: str) -> None:
        if refusal := self._session.attempt(Finish(fields_of(Finish)["text"].load(text))):
            raise Refusal(refusal.message)
        self.next.setFocus()

    def _ask_for_file(self) -> None:
        folder, kinds = str(self._controller.files.folder), f"Fracas encounters (*{SUFFIX});;All files (*)"
        if chosen := QFileDialog.getOpenFileName(self, "The next encounter", folder, kinds)[0]:
            self._controller.carry_to(Path(chosen))

    def _go_on(self) -> None:
        controller, files = self._controller, self._controller.files
        if (campaign := controller.current) is None:
            controller.carry_to(None)
        elif following := controller.next_chapter():
            files.open(campaign.folder / following.file)
        else:
            controller.show(campaign.folder)


class PartyCard(QWidget):
    def __init__(self, controller: CampaignController, session: Session) -> None:
        super().__init__()
        actions = controller.context.actions
        done, library, rulings = (
            Button("Back to the campaign", role="primary"),
            Button("Library"),
            Button("House rules"),
        )
        for button, action in ((done, "campaign-page"), (library, "library"), (rulings, "settings")):
            button.clicked.connect(lambda _checked=False, action=action: actions.trigger(action))
        words = (
            "Add, rename, heal or retire heroes in the roster and on their sheets. Every change is saved, and can be "
            "undone.\n\nA prepared encounter takes the party, and these house rules, each time it is opened."
        )
        heading = (Label("Between fights", "caption"), Label("The party", "big"), Label(words, "muted", wrap=True))
        self.setLayout(column(*heading, 8, row(done, library, rulings), None))
        self.setFocusProxy(done)
