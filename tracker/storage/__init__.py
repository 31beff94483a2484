"""Encounters on disk."""
