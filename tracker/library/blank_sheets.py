"""Foes with a blank sheet whose name is that of a creature, or nearly so, and the step that fills their sheets in."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.commands.grid_edits import EditRows, RowEdit
from tracker.commands.roster import Add
from tracker.library.search import short_name
from tracker.library.typed_creatures import creature_typed, creatures_like, with_creature
from tracker.model.fields import value_of
from tracker.model.records import Who, to_plain
from tracker.scene.placement import split_number, stem_key
from tracker.scene.scene import AnyScene, named
from tracker.text.sentences import fold, respelling


class FillSheets(EditRows, frozen=True):
    """One line in the log, where the edits would each list a whole stat block."""

    creature: str

    def run(self, scene: AnyScene) -> None:
        quiet, scene.quiet = scene.quiet, True
        super().run(scene)
        scene.quiet = quiet
        ids = [who for edit in self.edits for who in edit.who]
        scene.say("The GM fills in ", *named(ids), detail=f"from the bestiary's {self.creature}")


class Filling(NamedTuple):
    typed: str
    creature: str
    step: EditRows


def is_blank(scene: AnyScene, who: Who) -> bool:
    """Once they are hurt, the HP that the rules assume are in play."""
    glance = scene.rules.glance(scene, who)
    return (
        bool(glance.health_unset or glance.unset) and glance.health is not None and glance.health[0] == glance.health[1]
    )


def filling_for(scene: AnyScene, who: Who, exact_too: bool) -> Filling | None:
    """With all their blank namesakes. A newcomer with a creature's very name was meant to be blank."""
    typed = split_number(scene.name(who))[0]
    asked = Add(typed, None, {"team": scene[who].team})
    if creature_typed(asked, typed, scene):
        creature = typed if exact_too else None
    else:
        names = {fold(short_name(each)): short_name(each) for each in creatures_like(asked, typed, scene)}
        creature = names.get(respelling(fold(typed), names) or "")
    filled = creature and with_creature(Add(creature, None, asked.fields), creature, scene)
    if not (creature and filled and "hp" in filled.fields):
        return None
    mob = [each.id for each in scene if stem_key(each.name) == fold(typed) and is_blank(scene, each.id)]
    names_now = _names(scene, mob, creature) if creature != typed else {}
    edits = tuple(_edit(scene, each, filled, names_now.get(each), typed) for each in mob)
    return Filling(typed, creature, FillSheets(edits, f"Fill in {creature}", creature))


def _names(scene: AnyScene, mob: Sequence[Who], creature: str) -> dict[Who, str]:
    """Numbered on from any of that kind who are there."""
    there = [split_number(each.name)[1] or 1 for each in scene if stem_key(each.name) == fold(creature)]
    if not there and len(mob) == 1:
        return {mob[0]: creature}
    return {who: f"{creature} {number}" for number, who in enumerate(mob, max(there, default=0) + 1)}


def _edit(scene: AnyScene, who: Who, creature: Add, name: str | None, typed: str) -> RowEdit:
    """What the GM has typed meanwhile stays."""
    each, known = scene[who], scene.rules.fields
    untouched = (key for key in known if to_plain(value_of(each, key)) == to_plain(known[key].default))
    glance, figures = scene.rules.glance(scene, who), {"max_hp": creature.fields["hp"]} | creature.fields
    kept = {"team", *(() if glance.health_unset else ("hp", "max_hp"))}
    fields = {
        key: figures[key]
        for key in untouched
        # A default that nobody has confirmed counts as known only once it is set.
        if key in figures
        and key not in kept
        and (figures[key] != to_plain(known[key].default) or key in (*glance.unset, "hp"))
    }
    if name:
        fields |= {"name": name} | ({"group": creature.name} if each.group == typed else {})
    return RowEdit(fields, (who,))
