"""Other trackers' files. A module for each program reads them as `Creature`s, and `recruiting` fits those to a game."""
