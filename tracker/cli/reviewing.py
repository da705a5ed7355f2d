"""The calls that read the log: log, recap and stats."""
