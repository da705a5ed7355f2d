"""Conditions on characters, and the consequences of a scene."""
