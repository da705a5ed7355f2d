"""The command language: reading words into actions, and writing actions as words."""
