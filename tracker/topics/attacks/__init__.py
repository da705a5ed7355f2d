"""Attacks: a roll and its damage as one entry."""
