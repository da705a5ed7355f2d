"""Roster files in, commands out."""
