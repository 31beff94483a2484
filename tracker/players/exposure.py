"""What players would learn if one state of an encounter took the place of another."""

from tracker.engine.fight import Fight
from tracker.scene.gm_texts import texts_of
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
