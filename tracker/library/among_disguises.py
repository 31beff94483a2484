"""Newcomers must not give away who is in disguise: not by their spelling, their numbers or their place."""

from msgspec.structs import replace

from tracker.commands.enlist import PICTURES, Enlist, Recruit, add_combatants
from tracker.commands.roster import Add
from tracker.model.encounter import AnyCombatant
from tracker.scene.disguises import names_in_sight, secret_names
from tracker.scene.numbering import free_numbers
from tracker.scene.placement import split_number, stem_key
from tracker.scene.scene import AnyScene, Scene
from tracker.text.plurals import is_plural_of
from tracker.text.sentences import closest, fold, quoted

_MISSPELT = 0.85


def _seen_as(each: AnyCombatant) -> str:
    return each.alias or each.name


def spelt_like_the_disguised(add: Add, scene: AnyScene) -> Add:
    """Beside a disguised Villager 1, "2 villagers" are more of Villager."""
    own = fold(add.name)
    if add.count and not add.fields.get("alias"):
        for stem in (split_number(each.alias)[0] for each in scene if each.alias):
            if own == fold(stem) or is_plural_of(own, fold(stem)):
                return replace(add, name=stem)
    return add


def hidden_if_misspelt(add: Add, scene: AnyScene) -> tuple[Add, str]:
    """ "Werwolf" would tell the players as much as the secret Werewolf. The words are for the GM."""
    own = stem_key(add.name)
    secret = {stem_key(name): split_number(name)[0] for each in scene for name in secret_names(each)}
    if not secret or own in secret or add.fields.get("alias") or "hidden" in add.fields:
        return add, ""
    seen = set(map(stem_key, names_in_sight(scene)))
    if own in seen or not (meant := closest(own, secret.keys() - seen, _MISSPELT)):
        return add, ""
    told = f"{quoted(add.name)} looks like the secret {secret[meant]}, and so has joined hidden."
    return replace(add, fields=add.fields | {"hidden": True}), told


def numbered_apart(add: Add, scene: AnyScene) -> Add | Enlist:
    """Where others go by the same name, the newcomers take free numbers, and stand after them all."""
    alias = add.fields.get("alias")
    alike = (each for each in scene if stem_key(_seen_as(each)) == fold(alias or add.name))
    if not (add.count and any(stem_key(each.name) != fold(add.name) for each in alike)):
        return add
    trial = Scene(scene.rules, scene.freeze())
    plain = {name: value for name, value in add.fields.items() if name not in PICTURES}
    ids = add_combatants(trial, plain | {"name": add.name}, add.count)
    labels, first = free_numbers(list(trial), ids, alias or add.name), trial[ids[0]]
    after = list(trial)[trial.ids().index(ids[-1]) + 1 :]
    # A group stands together, so joining it would put Villager 6 before Villager 4.
    jumps_ahead = any(
        each.team == first.team and stem_key(_seen_as(each)) == stem_key(_seen_as(first)) for each in after
    )
    where = {"team": first.team, "group": None if jumps_ahead else first.group}
    names = ({"name": trial.name(who), "alias": labels[who]} if alias else {"name": labels[who]} for who in ids)
    return Enlist(tuple(Recruit(add.fields | where | each) for each in names), add.title(scene))
