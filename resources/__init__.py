"""Icons, fonts and example encounters."""
