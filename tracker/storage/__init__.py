"""Campaigns on disk: session files, atomic writes, the lock, format versions."""
