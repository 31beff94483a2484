"""What features share: the open encounter, actions, notices and settings."""
