"""Clicks, selections and drops in the roster, as they change the exchange on the cards."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial

from tracker.commands.roster import title_names
from tracker.games.qags.pairings import players
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.panels.base import Drop
from ui.panels.qags import choosing
from ui.panels.qags.attacking import Attack, plan_attack
from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.draft import CROWDS, GANGS, Draft
from ui.panels.qags.turns import Turns


class Picking:
    """`ready` brings the cards into sight and gives them the keyboard."""

    def __init__(self, session: Session, board: ExchangeBoard, turns: Turns, ready: Callable[[], None]) -> None:
        self._session, self._board, self._turns, self._ready = session, board, turns, ready
        self._selected = session.selection

    def pick(self, ids: tuple[Who, ...]) -> None:
        scene, draft = self._session.scene, self._board.draft
        if draft.gang and len(ids) == 1 and ids[0] not in draft.gang and choosing.opposed(scene, draft.gang[0], ids[0]):
            self.attack(plan_attack(scene, draft, draft.gang, ids))
            return
        # While a foe whose die the app rolls stands alone, a typed die is that of the player about to be clicked.
        die = self._board.actor_card.die
        early = die.text() if draft.target is None and not die.wanted else ""
        self._load(choosing.pick(scene, draft, ids), ids[0])
        if early and ids[0] in players(scene):
            die.clear()
            self._board.retype({ids[0]: early})

    def before_pick(self) -> Callable[[], None]:
        draft, typed = deepcopy(self._board.draft), self._board.typed_dice()
        aside = self._turns.aside.copy()

        def put_back() -> None:
            self._turns.aside = aside
            self._board.show_with(draft, typed)

        return put_back

    def load_fight_of(self, who: Who) -> None:
        if question := self._session.open_question():
            self._session.refused.emit(Refusal(question), None)
        elif (draft := self._board.draft).kind in CROWDS and draft.actor == who:
            self._ready()
        else:
            # A kind that was chosen for one player, who has a target, is not the next one's.
            is_another_players = draft.clicked is not None and draft.target is not None and who not in draft.cast
            keeps_kind = draft.kind in GANGS and not is_another_players
            self._load(choosing.begin_with(self._session.scene, draft if keeps_kind else Draft(), who), who)
            self._session.select((who,))
            self._ready()

    def _load(self, draft: Draft, clicked: Who | None = None) -> None:
        old = self._board.draft
        # A kind that was chosen before anyone was clicked is meant for whoever is clicked now.
        is_for_them = old.kind_chosen and old.clicked is None and not self._board.touched
        self._turns.aside.switch(
            draft, clicked, resume=clicked is not None and draft.clicked == clicked and not is_for_them
        )

    def follow_selection(self) -> None:
        """Adding team-mates to the selection, with Ctrl or Shift, makes a gang of them."""
        scene, draft, before = self._session.scene, self._board.draft, set(self._selected)
        ids = self._selected = self._session.selection
        extended = before < set(ids) or before == set(draft.gang) > set(ids)
        mates = len(ids) > 1 and len({scene[who].team for who in ids}) == 1
        busy = self._session.fight.pending or self._session.pick_taker or self._board.touched
        if before and extended and mates and not busy:
            across = next((who for who in draft.cast if scene[who].team != scene[ids[0]].team), None)
            self._load(choosing.gang_of(scene, draft, ids, across))

    def drop_on_opponent(self, dragged: Sequence[Who], targets: Sequence[Who]) -> Drop:
        if self._session.fight.pending:
            return Drop("Answer the question first.")
        attack = plan_attack(self._session.scene, self._board.draft, dragged, targets)
        if isinstance(attack, str):
            return Drop(attack)
        return Drop(attack.label(self._session.scene), partial(self.attack, attack))

    def attack(self, attack: Attack | str) -> None:
        """Keep the pairing, and make its first exchange ready."""
        if isinstance(attack, str):
            self._turns.send(attack)
            return
        draft, alone = Draft(attack.kind, attack.attackers[0], attack.targets), len(attack.attackers) == 1
        held, pairing = self._turns.aside.on_the_cards(), attack.pairing(self._session.scene)
        waiting = next(filter(draft.is_bout, self._turns.queue.bouts), None) if alone else None
        if pairing and not waiting:
            self._turns.queue.line_up(attack.attackers, attack.targets[0])
            self._turns.send(pairing)
        # For a gang, the step has brought up its first exchange.
        first = Draft.of(waiting, suggested=False) if waiting else draft if alone else self._board.draft
        self._turns.aside.switch(first, draft.actor, old=held)
        self._ready()

    def toggle_targets(self, ids: tuple[Who, ...]) -> None:
        choosing.toggle_targets(self._session.scene, self._board.draft, ids)
        self._ready()

    def drop_on_card(self, as_target: bool, ids: tuple[Who, ...]) -> None:
        scene, draft = self._session.scene, self._board.draft
        if gang := choosing.drop(scene, draft, ids, as_target):
            self.attack(plan_attack(scene, draft, gang[0], gang[1:]))
        self._ready()

    def describe_drop_on_card(self, as_target: bool, ids: Sequence[Who]) -> str:
        scene, draft = self._session.scene, deepcopy(self._board.draft)
        if gang := choosing.drop(scene, draft, tuple(ids), as_target):
            attack = plan_attack(scene, draft, gang[0], gang[1:])
            return attack if isinstance(attack, str) else attack.label(scene)
        names = title_names(scene, tuple(ids))
        if draft.gang:
            return f"{names} form a gang"
        if draft.actor in ids:
            return f"{names} acts"
        return f"Add {names} to the targets" if draft.kind in CROWDS else f"{names} is the target"
