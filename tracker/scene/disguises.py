"""Which names are secret, and what players call each team and group instead."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.records import Who
from tracker.scene.gm_texts import GmText, disguise_of
from tracker.scene.placement import split_number, stem_key
from tracker.text.name_matching import NameMatcher, whole_words

IS_IN_TRUTH = " is "
"""Between the alias and the true name, in the line that tells of an unmasking."""


def secret_names(combatant: AnyCombatant) -> Iterator[str]:
    if combatant.hidden or combatant.alias:
        yield combatant.name
    if combatant.hidden and combatant.alias:
        yield combatant.alias


def names_in_sight(combatants: Iterable[AnyCombatant]) -> Iterator[str]:
    return (each.alias or each.name for each in combatants if not each.hidden)


def _holds_the_name(name: str, secret: str, only_as_owner: bool = False) -> bool:
    """As "Bride of Lord Varek" and "Varek's hound" hold Lord Varek. A namesake does not."""
    own, stem = stem_key(name).replace("’", "'"), stem_key(secret).replace("’", "'")
    last = stem.rpartition(" ")[2]
    if own == stem or not last or last not in own:
        return False
    is_owner = any(own.startswith("'", found.end()) for found in whole_words(last).finditer(own))
    return is_owner or bool(not only_as_owner and whole_words(stem).search(own))


def first_to_hold(name: str, secret: str, seen: Iterable[str], only_as_owner: bool = False) -> bool:
    """Whether `name` holds the secret one, while none that players have `seen` does."""
    return _holds_the_name(name, secret, only_as_owner) and not any(_holds_the_name(each, secret) for each in seen)


def telling_names(cast: Collection[AnyCombatant]) -> dict[str, str]:
    """The names in sight that hold a secret one, as "Varek's butler" does. Each with that secret name."""
    seen = dict.fromkeys(names_in_sight(cast))
    stems = set(map(stem_key, seen))
    secret = {stem_key(each.name): each for each in cast if each.alias or each.hidden}
    return {
        name: each.name
        for stem, each in secret.items()
        if stem not in stems
        for name in seen
        if name != each.alias and _holds_the_name(name, stem, only_as_owner=not each.alias)
    }


def hidden_teams(encounter: AnyEncounter, but: Collection[Who] = ()) -> set[str]:
    """Those whose members are all hidden, `but` for some. A lone lurker does not make a team secret."""
    known = {each.team for each in encounter.combatants if not each.hidden and each.id not in but}
    sizes = Counter(each.team for each in encounter.combatants if each.hidden and each.team not in known)
    return {team for team, size in sizes.items() if team and size > 1}


def secret_name_matcher(encounter: AnyEncounter, also_known: Iterable[str] = ()) -> NameMatcher:
    secret = [name for each in encounter.combatants for name in secret_names(each)]
    return NameMatcher(secret, (*names_in_sight(encounter.combatants), *also_known) if secret else ())


def names_an_outsider(encounter: AnyEncounter, name: GmText) -> bool:
    """Of a team or a group. One that is called after its own members shows its name as soon as one of them does."""
    members = [each.name for each in encounter.combatants if getattr(each, name.kind) == name.text]
    return bool(secret_name_matcher(encounter, members).named_in(name.text))


def public_team_names(encounter: AnyEncounter) -> dict[str | None, str | None]:
    """What players call each team that has anyone in sight, by its true name. No two are called alike."""
    seen = [each for each in encounter.combatants if not each.hidden]
    firsts = {each.team: each for each in reversed(seen)}
    undisguised = {each.team for each in seen if not each.alias}
    teams = [team for team in encounter.teams if team.name in firsts]
    names = {
        team.name: team.name
        for team in teams
        if not team.alias and (team.name is None or (team.name in undisguised and not team.secret_name))
    }
    for team in teams:
        if team.name not in names:
            first = firsts[team.name]
            wanted = team.alias or f"{split_number(first.alias or first.name)[0]}’s side"
            choices = (f"{wanted} {n}" if n > 1 else wanted for n in count(1))
            names[team.name] = next(name for name in choices if name not in names.values())
    return names


def public_group_names(encounter: AnyEncounter) -> dict[Who, str]:
    """The group in which players see each combatant. It takes two in sight to make one.

    Unless the group has an alias, a member with one is grouped by that: the Butler is not among the Vampires.
    """
    groups = {each.group for each in encounter.combatants if each.group}
    disguises = {group: disguise_of(encounter, group) for group in groups}
    places = {}
    for each in encounter.combatants:
        if each.group and not each.hidden:
            disguise = disguises[each.group]
            own = split_number(each.alias or each.name)[0] if each.alias or disguise.secret_name else each.group
            places[each.id] = (each.team, disguise.alias or own)
    sizes = Counter(places.values())
    return {who: place[1] for who, place in places.items() if sizes[place] > 1}


def true_names_shown(encounter: AnyEncounter) -> set[tuple[str, str]]:
    """The teams and groups whose public names players read, such as ("team", "Heroes")."""
    cast, secret = encounter.cast, {team.name for team in encounter.teams if team.secret_name}
    teams = {
        ("team", name)
        for name, seen in public_team_names(encounter).items()
        if name and name == seen and name not in secret
    }
    groups = {name for who, name in public_group_names(encounter).items() if name == cast[who].group}
    return teams | {("group", name) for name in groups if not disguise_of(encounter, name).secret_name}
