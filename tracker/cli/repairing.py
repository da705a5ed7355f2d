"""The call that restores a damaged session file."""
