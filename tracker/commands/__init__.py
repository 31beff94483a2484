"""The verbs that every game has."""
