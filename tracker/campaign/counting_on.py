"""Health and reserves that both a fight and the party have changed: the fight's gain or loss counts on top."""

from msgspec.structs import replace

from tracker.campaign.own_changes import Changes
from tracker.commands.enlist import Recruit
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import counts_of, health_field


def count_with(member: Recruit, name: str, gain: int) -> int:
    """Between 0 and any maximum that the sheet has for that field."""
    count = member.fields[name] + gain
    return int(max(0, min(count, member.fields.get(f"max_{name}", count))))


def counted_on(rules: AnyRuleSet, member: Recruit, own: Recruit, changes: Changes) -> tuple[Recruit, Changes]:
    """The party's `member` with those counts, and the changes that are left. `own` is the hero in the fight.

    One who went down in the fight stays as they are, since the blow may have gone past 0.
    """
    fields, left, health = dict(member.fields), dict(changes), health_field(rules)
    for name in counts_of(rules):
        if name not in changes or fields[name] == changes[name][0]:
            continue
        was, now = left.pop(name)
        count = count_with(member, name, now - was)
        if name == health and "status" in fields:
            left.pop("status", None)
            # Without a status, the game gives the one that goes with the health.
            del fields["status"]
            if not now:
                count, fields["status"] = 0, own.fields["status"]
            elif not (count or member.fields[name]):
                fields["status"] = member.fields["status"]
        fields[name] = count
    return replace(member, fields=fields), left
