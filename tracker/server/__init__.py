"""Serves the players' phones. It is handed views and a way to submit a line, and never the fight."""
