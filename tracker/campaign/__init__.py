"""A party that lasts between encounters, and the folder that holds them all."""

CAMPAIGN_FILE = "campaign.json"
PARTY_FILE = "party.fracas"
