"""What a command works with: the draft of an encounter, and ways to read and change it."""
