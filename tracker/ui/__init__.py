"""The terminal app. No rule lives here."""
