"""The GM's library: saved combatants, groups and parties, and presets for weapons and armor."""
