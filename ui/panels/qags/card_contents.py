"""What each of the two cards shows of a draft."""

from typing import Literal

from tracker.games.qags.acting import Rolled, modifier_warning
from tracker.games.qags.attacks import Close
from tracker.games.qags.rolls import RollSide
from tracker.games.qags.round_list import short_names
from tracker.games.qags.state import QagsScene
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted
from ui.panels.qags.attacking import too_many
from ui.panels.qags.cards import SideCard
from ui.panels.qags.draft import HAZARDS, Draft

Role = Literal["actor", "target"]
_OF_THE_TARGET = ("target", "targets", "who", "focus", "shooter")


def messages(scene: QagsScene, draft: Draft, objection: Refusal | None) -> dict[Role, tuple[str, str]]:
    """Each with its tone. In a hazard, all is about its victims."""
    found: dict[Role, tuple[str, str]] = {}
    hazard = draft.kind in HAZARDS
    for name in ("mod", "target_mod"):
        if warning := modifier_warning(draft.changes.get(name, 0)):
            found["actor" if name == "mod" and not hazard else "target"] = (f"{warning}.", "warn")
    if draft.target is not None and (crowded := too_many(scene, draft.kind, draft.gang, draft.target)):
        found["actor"] = (f"{crowded}.", "warn")
    if objection:
        field = objection.field or ""
        theirs = hazard or field in _OF_THE_TARGET or field.startswith("target_")
        found["target" if theirs else "actor"] = (
            objection.message,
            "warn" if isinstance(objection, Forbidden) else "bad",
        )
    return found


def show_actor(card: SideCard, draft: Draft, side: RollSide | None) -> None:
    kind = draft.kind
    card.choose.setVisible(kind not in HAZARDS)
    if kind == "cfu":
        card.show_card(None, side, "Cruel Forces", "A crash, a fall or the like. They take no damage.")
    elif kind == "expose":
        hint = "Each rolls Body now and in every round, and needs a result of at least its Difficulty."
        card.show_card(None, None, "Fire", hint)
    elif draft.gang:
        card.show_card(None, None, f"Gang of {len(draft.gang)}", short_names(card.scene, draft.gang)[:160])
    else:
        hint = "Click someone in the roster, or drop them here." if draft.actor is None else ""
        card.show_card(draft.actor, side, hint=hint, armed=kind in ("melee", "shoot", "area"))


def show_target(card: SideCard, draft: Draft, side: RollSide | None, command: Rolled | str) -> None:
    title, hint = "", ""
    card.choose.setVisible(draft.kind != "check")
    if draft.kind == "check":
        title, hint = "A plain roll", "Nobody resists it, and it takes no action. Choose the Word on the left."
    elif draft.kind == "put-out" and draft.target is None and draft.actor is not None:
        title, ofn = "Their own flames", card.scene.sheet(draft.actor).ofn
        hint = f"On fire {ofn}. The result comes off it, and takes the round. Click someone to help them instead."
    elif draft.kind == "put-out" and side:
        hint = "The fire resists with the On Fire Number, and may catch the helper."
    elif isinstance(command, Close):
        way = command.way(card.scene)
        hint = f"{way.made} of {counted(way.needs, 'good roll')} so far. No melee until there."
    elif draft.target is None:
        hint = (
            "Click whom they go for."
            if draft.gang
            else "Click the opponent in the roster, or select several as a gang."
        )
    card.show_card(draft.target, side, title, hint, armed=draft.kind == "melee")
