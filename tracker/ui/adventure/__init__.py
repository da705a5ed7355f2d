"""Preparing the adventure, and its text in play."""
