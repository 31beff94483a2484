"""The whole roster as a spreadsheet."""
