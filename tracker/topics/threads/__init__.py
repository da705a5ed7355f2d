"""Promises, quests, clues and secrets that stay open from session to session."""
