"""Scenes, now or prepared for later."""
