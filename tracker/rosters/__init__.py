"""Rosters in and out of spreadsheets. Bytes become a `Grid`, a `Layout` says what its columns mean, and a `Plan`
says who would join."""
