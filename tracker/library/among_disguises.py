"""Newcomers must not give away who is in disguise: not by their spelling, their numbers or their place."""

from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist, Recruit
from tracker.commands.grid_edits import EditRows
from tracker.commands.roster import Add
from tracker.model.encounter import AnyCombatant
from tracker.scene.command import perform
from tracker.scene.disguises import first_to_hold, hidden_teams, names_in_sight
from tracker.scene.numbering import free_numbers
from tracker.scene.placement import split_number, stem_key
from tracker.scene.scene import AnyScene, Scene
from tracker.text.plurals import is_plural_of
from tracker.text.sentences import closest, counted, fold, listing, quoted, shortened
from tracker.transfer.misspelt_teams import meant_team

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


class _SecretNames:
    """The true names that no player has seen."""

    def __init__(self, scene: AnyScene) -> None:
        secret = {stem_key(each.name): split_number(each.name)[0] for each in scene if each.hidden or each.alias}
        self._seen = set(map(stem_key, names_in_sight(scene))) if secret else set()
        self._secret = {key: name for key, name in secret.items() if key not in self._seen}
        self._disguised = {stem_key(each.name) for each in scene if each.alias}

    def told_by(self, name: str) -> str | None:
        """ "Werwolf" and "Werewolves" tell the players as much as Werewolf."""
        own = stem_key(name)
        if not self._secret or own in self._seen:
            return None
        same = (key for key in self._secret if key == own or is_plural_of(own, key) or is_plural_of(key, own))
        return self._secret.get(next(same, None) or self._held_in(own) or closest(own, self._secret, _MISSPELT) or "")

    def _held_in(self, name: str) -> str | None:
        """As in "Dracula's bride". A Goblin Chief does not tell of hidden Goblins, but does of disguised ones."""
        for key in self._secret:
            if first_to_hold(name, key, self._seen, only_as_owner=key not in self._disguised):
                return key
        return None


def _why_hidden(name: str, secret: str, others: int = 0) -> str:
    like = "is a secret name" if stem_key(name) == fold(secret) else f"looks like the secret {secret}"
    return (
        f"{quoted(name)} {like}, and so has joined hidden" + f", like {counted(others, 'other')}" * bool(others) + "."
    )


def hidden_if_misspelt(add: Add, scene: AnyScene) -> tuple[Add, str]:
    """The words are for the GM. A name that is spelt rightly has had its namesakes' secrecy."""
    secret = None if add.fields.get("alias") or "hidden" in add.fields else _SecretNames(scene).told_by(add.name)
    if not secret or stem_key(add.name) == fold(secret):
        return add, ""
    return replace(add, fields=add.fields | {"hidden": True}), _why_hidden(add.name, secret)


def hidden_if_secret(command: Enlist | EditRows, scene: AnyScene) -> tuple[Enlist | EditRows, str]:
    """For the library, an import and a paste, whose newcomers come with sheets of their own and know of no secret."""
    names, found = _SecretNames(scene), list[tuple[str, str]]()

    def safe(fields: dict[str, Any]) -> dict[str, Any]:
        name = str(fields.get("name", ""))
        if fields.get("alias") or fields.get("hidden") or not (secret := names.told_by(name)):
            return fields
        found.append((name, secret))
        return fields | {"hidden": True}

    command = command.with_newcomers(safe)
    return command, _why_hidden(*found[0], len(found) - 1) if found else ""


def hidden_team_meant(scene: AnyScene, typed: str) -> str | None:
    """The wholly hidden team that has this name, or one like it that players do not see either."""
    teams = hidden_teams(scene.frame)
    if not (teams and fold(typed)) or any(fold(each.team or "") == fold(typed) for each in scene if not each.hidden):
        return None
    own = next((team for team in teams if fold(team) == fold(typed)), None)
    others = [team.name for team in scene.frame.teams if team.name and fold(team.name) != fold(typed)]
    return own or (meant if (meant := meant_team(typed, others)) in teams else None)


def hidden_like_their_team(command: Add | Enlist, scene: AnyScene) -> tuple[Add | Enlist, str]:
    """Someone in sight would show the players the team's name, and that there is such a team."""
    found = list[tuple[str, str]]()
    meant = cache(partial(hidden_team_meant, scene))

    def safe(fields: dict[str, Any]) -> dict[str, Any]:
        typed = str(fields.get("team") or "")
        if fields.get("hidden") or not (team := meant(typed)):
            return fields
        why = "like the rest of {}" if fold(typed) == fold(team) else "in case {} was meant"
        found.append((str(fields.get("name", "")), why.format(shortened(team))))
        return fields | {"hidden": True}

    if isinstance(command, Enlist) and hidden_teams(scene.frame):
        command = command.with_newcomers(safe)
    elif isinstance(command, Add) and "hidden" not in command.fields:
        safe(command.fields | {"name": command.name})
        command = replace(command, fields=command.fields | {"hidden": True}) if found else command
    names = listing(dict.fromkeys(quoted(name) for name, _ in found), most=2)
    return command, f"{names} joined hidden, {found[0][1]}." if found else ""


def numbered_apart(command: Add | Enlist, scene: AnyScene) -> Add | Enlist:
    """Where others go by the same name, several of one kind take free numbers, and stand after them all."""
    if isinstance(command, Add):
        recruit = Recruit(command.fields | {"name": command.name}, command.count)
    elif len(command.recruits) == 1:
        recruit = command.recruits[0]
    else:
        return command
    name, alias = recruit.name, recruit.fields.get("alias")
    alike = (each for each in scene if stem_key(_seen_as(each)) == fold(alias or name))
    if not (recruit.count and any(stem_key(each.name) != fold(name) for each in alike)):
        return command
    trial = Scene(scene.rules, scene.freeze())
    perform(command.with_pictures(trial) if isinstance(command, Add) else command, trial)
    ids = [who for who in trial.ids() if who not in scene]
    labels, first = free_numbers(list(trial), ids, alias or name), trial[ids[0]]
    after = list(trial)[trial.ids().index(ids[-1]) + 1 :]
    # A group stands together, so joining it would put Villager 6 before Villager 4.
    jumps_ahead = any(
        each.team == first.team and stem_key(_seen_as(each)) == stem_key(_seen_as(first)) for each in after
    )
    where = {"team": first.team, "group": None if jumps_ahead else first.group}
    names = ({"name": trial.name(who), "alias": labels[who]} if alias else {"name": labels[who]} for who in ids)
    recruits = tuple(replace(recruit, fields=recruit.fields | where | each, count=None) for each in names)
    return Enlist(recruits, command.title(scene), command.teams if isinstance(command, Enlist) else ())
