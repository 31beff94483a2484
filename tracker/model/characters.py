"""A character's lasting key: who someone is in every encounter, whatever they are called by now.

Someone who came from elsewhere has a stored key. Anyone else's follows from the name under which they first joined,
which the history remembers. So no rule draws a key, and a lone encounter's file holds none.
"""

from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.history import History
from tracker.model.records import Who
from tracker.text.sentences import fold


def key_from_name(name: str) -> str:
    """The key of someone who has never had another name."""
    from hashlib import blake2s  # It loads OpenSSL, which most starts do not need.

    # The letter in front keeps a spreadsheet from reading it as a number.
    return "c" + blake2s(fold(name).encode(errors="replace"), digest_size=6).hexdigest()


def _as_they_joined(history: History, present: AnyEncounter) -> dict[Who, AnyCombatant]:
    """The first record of everyone who is present, and of all who came before them."""
    firsts = history.start.cast
    wanted = present.cast.keys() - firsts.keys()
    for step in history.past:
        if not wanted:
            break
        if step.after.order is not None:
            for each in step.after.combatants:
                firsts.setdefault(each.id, each)
                wanted.discard(each.id)
    return present.cast | firsts


def character_keys(history: History, present: AnyEncounter) -> dict[Who, str]:
    """A different key for each combatant. A rename does not change it."""
    owners: dict[str, Who] = {}
    for each in sorted(present.combatants, key=lambda each: each.id):
        if each.character:
            owners.setdefault(each.character, each.id)
    keys = {who: key for key, who in owners.items()}
    for who, first in sorted(_as_they_joined(history, present).items()):
        key = first.character or key_from_name(first.name)
        if owners.setdefault(key, who) != who:
            key = key_from_name(f"{first.name}\0{who}")
        keys.setdefault(who, key)
    return {each.id: keys[each.id] for each in present.combatants}


def with_lasting_keys(history: History, present: AnyEncounter) -> AnyEncounter:
    """The encounter for an export, which leaves the history behind: a renamed player's key is written in."""
    keys, players = character_keys(history, present), {team.name for team in present.teams if team.players}
    return replace(
        present,
        combatants=tuple(
            replace(each, character=None if keys[each.id] == key_from_name(each.name) else keys[each.id])
            if each.character or each.team in players
            else each
            for each in present.combatants
        ),
    )
