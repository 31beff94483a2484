"""Guesses at what someone fights with. They are only ever offered, since the GM rules on what applies."""

from tracker.games.qags.state import BODY, Rating, Sheet, Stance
from tracker.games.qags.weapons import UNARMED, Weapon
from tracker.text.patterns import pattern
from tracker.text.sentences import fold

_BOTH = "soldier|warrior|merc|assassin|commando|marine|guard|cop\\b|police|pirate|bandit|gangster|agent|ranger|combat"
_HINTS = {
    "melee": pattern(
        rf"\b({_BOTH}|fight|brawl|box|wrestl|ninja|knight|samurai|barbarian|viking|gladiator|bouncer|thug|goon|enforcer"
        r"|duel|fenc|sword|blade|knife|knives|axe|martial|karate|kung|judo|melee)"
    ),
    "ranged": pattern(
        rf"\b({_BOTH}|gun|shoot|sharpshoot|snip|marksm|archer|bow|hunt|cowboy|sheriff|pistol|rifle|firearm|throw)"
    ),
}
_GUN = pattern(r"pistol|rifle|musket|revolver|gun\b|blaster|magnum|9mm|carbine|bow\b|sling|blunderbuss")


def gun_in_the_melee_slot(sheet: Sheet) -> Weapon | None:
    """For someone without a ranged weapon. A spreadsheet's one column of weapons puts them all there."""
    return sheet.melee_weapon if sheet.ranged_weapon == UNARMED and _GUN.search(fold(sheet.melee_weapon)) else None


def would_shoot(sheet: Sheet) -> bool:
    """They have a ranged weapon, and nothing else to fight with."""
    return sheet.ranged_weapon != UNARMED and sheet.melee_weapon in (UNARMED, sheet.ranged_weapon)


def likely_word(sheet: Sheet, stance: Stance) -> Rating | None:
    """For someone who still attacks with plain Body: a Word or Skill that would do better, if they have one.

    A Word that sounds like fighting comes first. Hand to hand, the first Word, which is the Job, does otherwise.
    """
    if stance not in _HINTS or getattr(sheet, stance) != BODY or sheet.habit(stance).word:
        return None
    hint = _HINTS[stance]
    words = [name for name in sheet.words if hint.search(fold(name))] or list(sheet.words)[: stance == "melee"]
    word = max((name for name in words if sheet.words[name] >= sheet.body), key=sheet.words.__getitem__, default=BODY)
    weapon = fold(getattr(sheet, f"{stance}_weapon"))
    skills = [
        name
        for name, bonus in sheet.skills.items()
        if bonus > 0 and (hint.search(fold(name)) or fold(name).removesuffix("s") in weapon)
    ]
    rating = Rating("+".join([word, *sorted(skills, key=sheet.skills.__getitem__)[-1:]]))
    return None if rating == BODY else rating
