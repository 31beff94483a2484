"""Rosters in and out of spreadsheets. Bytes become a `Grid`, a `Layout` says what its columns mean, and an
`ImportPlan` says who would join."""
