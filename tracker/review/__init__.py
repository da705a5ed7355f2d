"""Entries in, reading matter out: logs, recaps, figures and the players' versions."""
