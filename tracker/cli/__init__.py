"""The shell calls. No rule lives here."""
