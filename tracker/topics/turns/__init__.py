"""The game clock, initiative and turns."""
