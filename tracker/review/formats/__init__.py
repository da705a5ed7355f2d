"""A module for each format. In every one, what a user typed stays text."""
