"""More of a kind that is in the fight already: "2 Thug" are like the other Thugs, unless the GM says otherwise."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist
from tracker.commands.roster import Add
from tracker.forecast.tactics import tactics_of
from tracker.library.among_disguises import (
    hidden_if_misspelt,
    hidden_like_their_team,
    numbered_apart,
    spelt_like_the_disguised,
)
from tracker.model.encounter import AnyCombatant
from tracker.model.records import to_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.gm_texts import without_texts
from tracker.scene.placement import checked_fields, split_number, stem_key
from tracker.scene.scene import AnyScene
from tracker.text.plurals import is_plural_of
from tracker.text.sentences import fold


def _traits(rules: AnyRuleSet, scene: AnyScene, each: AnyCombatant) -> dict[str, Any]:
    """What one more like this one would have, without wounds or secret text."""
    traits: dict[str, Any] = {"team": each.team, "group": each.group, "hidden": each.hidden or None}
    if rules.tactics_module:
        public = without_texts(rules, each.sheet, each.secret_texts)
        sheet = tactics_of(rules).recruit(scene, each.id)
        unset = rules.glance(scene, each.id).unset
        given = (name for name in sheet if name.removeprefix("max_") not in unset)
        traits |= {name: to_plain(sheet[name]) for name in given if getattr(public, name) == sheet[name]}
    return traits


def _shared(traits: Sequence[dict[str, Any]]) -> dict[str, Any]:
    first, *others = traits
    known = {name: value for name, value in first.items() if value is not None}
    return {name: value for name, value in known.items() if all(each.get(name) == value for each in others)}


def _disguise(namesakes: Sequence[AnyCombatant]) -> str | None:
    """Their commonest alias, unless players see one of them by the true name anyway."""
    aliases = Counter(split_number(each.alias)[0] for each in namesakes if each.alias)
    known = any(not (each.alias or each.hidden) for each in namesakes)
    return aliases.most_common(1)[0][0] if aliases and not known else None


def _usual_health(rules: AnyRuleSet, fields: dict[str, Any]) -> object:
    """What `max_hp` would be if it were not given. It may come of another figure, such as Body."""
    others = checked_fields(rules, {name: value for name, value in fields.items() if name != "max_hp"})[1]
    sheet = rules.new_sheet(others)
    return None if "hp" in getattr(sheet, "unset", ()) else getattr(sheet, "max_hp", None)


def namesakes_of(scene: AnyScene, stem: str) -> list[AnyCombatant]:
    """Those of that name, or else of its singular or plural: "2 Wererats" must not give the Wererat away."""
    own, stems = fold(stem), [(each, stem_key(each.name)) for each in scene]
    same = [each for each, other in stems if other == own]
    return same or [each for each, other in stems if is_plural_of(own, other) or is_plural_of(other, own)]


def like_namesakes(add: Add, rules: AnyRuleSet, scene: AnyScene) -> Add:
    """`add` with its namesakes' spelling, the next of their numbers, and whatever all of them have in common."""
    stem, number = split_number(add.name)
    namesakes = namesakes_of(scene, stem)
    are_numbered = any(split_number(each.name)[1] is not None for each in namesakes)
    count = add.count or (1 if are_numbered and number is None else None)
    # Beside James, Jame is someone else.
    if not namesakes or not (count or number is not None):
        return add
    shared = _shared([_traits(rules, scene, each) for each in namesakes])
    if "group" in add.fields:
        shared.pop("team", None)
    team = fold(add.fields.get("team", shared.get("team")) or "")
    if any(fold(each.team or "") != team for each in namesakes):
        shared.pop("group", None)
    if "hp" in add.fields or shared.get("max_hp") == _usual_health(rules, shared):
        shared.pop("max_hp", None)
    numbered = "" if number is None else add.name.removeprefix(stem)
    if alias := _disguise(namesakes):
        shared["alias"] = alias + numbered
    return replace(add, name=split_number(namesakes[0].name)[0] + numbered, count=count, fields=shared | add.fields)


def _with_their_pictures(add: Add, scene: AnyScene) -> Add:
    namesakes = namesakes_of(scene, add.name) if add.count else []
    pictures = {"image_hash": {each.image_hash for each in namesakes}}
    if alias := add.fields.get("alias"):
        alike = (each for each in namesakes if each.alias and stem_key(each.alias) == fold(alias))
        pictures["alias_image_hash"] = {each.alias_image_hash for each in alike}
    shared = {name: found.pop() for name, found in pictures.items() if len(found) == 1 and None not in found}
    return replace(add, fields=add.fields | shared)


def fitted_in(add: Add, rules: AnyRuleSet, scene: AnyScene) -> tuple[Add | Enlist, str]:
    """Like the namesakes, with their pictures, and giving no disguise away. Any words are for the GM."""
    add = _with_their_pictures(like_namesakes(spelt_like_the_disguised(add, scene), rules, scene), scene)
    add, doubt = hidden_if_misspelt(add, scene)
    hidden, with_team = hidden_like_their_team(add, scene)
    apart = numbered_apart(hidden, scene)
    return apart.with_pictures(scene) if isinstance(apart, Add) else apart, doubt or with_team
