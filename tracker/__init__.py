"""A game master's terminal tracker.

These modules are internal: see docs/developers/architecture.md.
"""
