"""The chips on the card of whoever acts."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from tracker.commands.roster import Set
from tracker.games.d20.care import Stabilize
from tracker.games.d20.effects import duration
from tracker.games.d20.learning import Legendary, Spend
from tracker.games.d20.prompts import KNOWN
from tracker.games.d20.spells import Concentrate
from tracker.games.d20.state import D20Scene, Sheet
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.text.sentences import as_a_sentence, fold
from ui.context.session import Session
from ui.panels.chip_menus import add_command, commands_menu, common_chips, field_menu
from ui.panels.chips import CardChip


def _explained(scene: D20Scene, who: Who, text: str, plain: CardChip) -> CardChip:
    lasts = [duration(scene, effect) for effect in scene.sheet(who).timed if fold(effect.text) == fold(text)]
    meaning = "\n".join(filter(None, ("; ".join((plain.chip.meaning, *lasts)), KNOWN.get(text.capitalize()))))
    return plain._replace(chip=replace(plain.chip, meaning=meaning))


def _fill_death_saves(session: Session, who: Who, menu: QMenu) -> None:
    add_command(menu, session, "Stabilize", Stabilize(who))
    for name in ("death_successes", "death_failures"):
        field_menu(session, who, name)(menu.addMenu(session.rules.fields[name].label))


def kind_of(sheet: Sheet) -> str:
    """Such as "Small humanoid, CR 1/4"."""
    rank = f"CR {sheet.challenge}" if sheet.challenge else f"level {sheet.level}" if sheet.level else ""
    words = ", ".join(filter(None, (" ".join(filter(None, (sheet.size, sheet.type))), rank)))
    return as_a_sentence(words)


def chips_of(session: Session, who: Who) -> list[CardChip]:
    scene: D20Scene = session.scene
    sheet, offer, common = scene.sheet(who), partial(commands_menu, session), common_chips(session, who)
    chips = [CardChip(Chip("", f"AC {sheet.ac}", "plain", "Armor Class"), field_menu(session, who, "ac"))]
    if "ac" in sheet.unset:
        chips = []
    if sheet.status == "dying":
        words = f"{sheet.death_successes} made, {sheet.death_failures} failed"
        chip = Chip("skull", words, "bad", f"Death saves: {words}")
        chips.append(CardChip(chip, partial(_fill_death_saves, session, who)))
    if sheet.temp_hp:
        chip = Chip("shield", f"{sheet.temp_hp} temp HP", "guard")
        chips.append(CardChip(chip, field_menu(session, who, "temp_hp")))
    hidden = len(common) - len(scene[who].conditions)
    chips += common[:hidden]
    chips += [
        _explained(scene, who, c.text, chip) for c, chip in zip(scene[who].conditions, common[hidden:], strict=True)
    ]
    if sheet.concentration:
        chip = Chip("eye", sheet.concentration, "accent", f"Concentrating on {sheet.concentration}")
        chips.append(CardChip(chip, offer(("Stop concentrating", Concentrate(who, None)))))
    if sheet.legendary:
        back = Set((who,), {"legendary_left": min(sheet.legendary, sheet.legendary_left + 1)})
        chip = Chip("star", f"{sheet.legendary_left}/{sheet.legendary} legendary", "plain", "Legendary actions left")
        chips.append(
            CardChip(chip, offer(("Spend one", Legendary(who)), ("Give one back", back)), chip.text.split()[0])
        )
    for counter in sheet.counters:
        left = f"{counter.left}/{counter.most}"
        menu = offer(("Spend one", Spend(who, counter.name)), ("Give one back", Spend(who, counter.name, -1)))
        chips.append(
            CardChip(Chip("", f"{left} {counter.name.removeprefix('Legendary ')}", "plain", str(counter)), menu, left)
        )
    if sheet.reaction_used:
        chip = Chip("swap", "Reacted", "muted", "The reaction is used")
        chips.append(CardChip(chip, field_menu(session, who, "reaction_used")))
    return chips
