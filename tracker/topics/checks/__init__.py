"""Checks, opposed checks, their odds, and rulings without dice."""
