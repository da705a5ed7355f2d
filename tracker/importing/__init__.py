"""Roster files in, actions out."""
