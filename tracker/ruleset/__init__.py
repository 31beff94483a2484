"""What a rule set is, and how one is found by its id."""
