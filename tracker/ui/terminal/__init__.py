"""Textual, and the terminal behind it: bytes to keys, and lines to cells."""
