"""The tree of teams, groups and combatants."""
