"""Items with details, the party's stash, giving, and daily upkeep."""
