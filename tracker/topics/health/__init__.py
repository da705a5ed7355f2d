"""Hit points, and harm in games that have that instead."""
