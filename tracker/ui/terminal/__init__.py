"""The terminal behind Textual: bytes to keys, keys in their order, and what it can show."""
