"""The game, without Qt. Programs may rely on what is exported here."""

__version__ = "0.1.0"
