"""The end of a fight, and the campaign that goes on after it."""
