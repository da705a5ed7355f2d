"""Reviewing the whole campaign in the app."""
