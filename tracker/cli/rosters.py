"""The calls that bring characters in and write the roster out."""
