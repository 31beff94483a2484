"""The frozen records that make up an encounter, and their checks."""
