"""The screen that is open during play, and what its keys do."""
