"""Refusals, and helpers for writing sentences and splitting lines."""
