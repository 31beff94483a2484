"""What players would learn if one state of an encounter took the place of another."""

from tracker.engine.fight import Fight
from tracker.scene.disguises import first_to_hold, names_in_sight
from tracker.scene.gm_texts import texts_of
from tracker.scene.numbering import new_gaps
from tracker.scene.placement import stem_key
from tracker.scene.secret_notices import public_texts
from tracker.text.sentences import shortened


def secrets_given_away(before: Fight, after: Fight) -> list[str]:
    """The names and texts that are secret `before`, and in plain sight `after`.

    Someone whom a redo brings in counts as the last step that can still be redone leaves them.
    """
    ahead = {each.id: each for step in after.history.steps[after.history.done :] for each in step.after.combatants}
    secret = {each.id: each for each in (ahead | before.encounter.cast).values() if each.hidden or each.alias}
    names = [
        each.alias or each.name
        for each in after.encounter.combatants
        if each.id in secret and not each.hidden and (secret[each.id].hidden or not each.alias)
    ]
    kept = {text.place for text in texts_of(before.rules, before.encounter) if text.secret}
    readable = public_texts(after.rules, after.encounter) if kept else ()
    return list(dict.fromkeys((*names, *(f"“{shortened(text.text)}”" for text in readable if text.place in kept))))


def slips(before: Fight, after: Fight) -> list[str]:
    """What an edit gives away although it hardly means to: a true name inside another, or a newcomer's number."""
    were, cast = before.encounter.combatants, after.encounter.combatants
    if not any(each.alias or each.hidden for each in cast):
        return []
    seen = set(names_in_sight(were))
    if not (new := [name for name in names_in_sight(cast) if name not in seen]):
        return []
    disguised = {stem_key(each.name) for each in cast if each.alias} - set(map(stem_key, seen))
    found = [name for name in new if any(first_to_hold(name, secret, seen) for secret in disguised)]
    if len(cast) > len(were):
        found += (f"a gap for {gap.stem} {number}" for gap, numbers in new_gaps(were, cast) for number in numbers)
    return found
