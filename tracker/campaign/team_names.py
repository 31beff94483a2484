"""A players' team that is renamed in a fight, or in the party's file, has its new name in the other too."""

from tracker.engine.fight import Fight


def _names_so_far(fight: Fight) -> set[str | None]:
    frames = (*(step.before.frame for step in fight.history.past), fight.encounter)
    return {team.name for frame in frames for team in frame.teams}


def _former_names(fight: Fight) -> dict[str, str]:
    """For each name that a team has had, the one that it has now."""
    now: dict[str, str] = {}
    for step in fight.history.past:
        was, became = step.before.frame.teams, step.after.frame.teams
        if was is not became and len(was) == len(became):
            gone, new = {each.name for each in was}, {each.name for each in became}
            match (*(gone - new), *(new - gone)):
                case (str(old), str(name)):
                    now = {former: name if latest == old else latest for former, latest in now.items()} | {old: name}
    return now


def renamed_teams(source: Fight, target: Fight) -> tuple[tuple[str, str], ...]:
    """The players' teams of `target` that `source` has given a name that `target` has never had, with that name."""
    # A name behind an alias is a secret, and would arrive without it.
    open_names = {team.name for team in source.encounter.teams if team.players and not team.alias}
    own = {team.name for team in target.encounter.teams if team.players} - {t.name for t in source.encounter.teams}
    if not own:
        return ()
    known = _names_so_far(target)
    found = {new: old for old, new in _former_names(source).items() if old in own and new in open_names - known}
    return tuple((old, new) for new, old in found.items())
