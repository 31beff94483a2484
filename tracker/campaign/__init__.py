"""A party that lasts between encounters, and the folder that holds them all."""
