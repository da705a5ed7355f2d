"""Sharing the players' page from the app."""
