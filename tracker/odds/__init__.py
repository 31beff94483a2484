"""Exact odds. A rule set branches over the functions that its commands call, and says what it found in these terms."""

from tracker.odds.branching import branch, plain_answer, total
from tracker.odds.findings import NEVER, Bar, Chart, Odds, percent, percents
from tracker.odds.trial import Trial, odds_of, outlook

__all__ = [
    "NEVER",
    "Bar",
    "Chart",
    "Odds",
    "Trial",
    "branch",
    "odds_of",
    "outlook",
    "percent",
    "percents",
    "plain_answer",
    "total",
]
