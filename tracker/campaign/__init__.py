"""A party that lasts between encounters, and the folder that holds them all."""

import os
from pathlib import Path

CAMPAIGN_FILE = "campaign.json"
PARTY_FILE = "party.fracas"


def is_party_file(path: Path) -> bool:
    return path.name == PARTY_FILE and os.path.lexists(path.parent / CAMPAIGN_FILE)
