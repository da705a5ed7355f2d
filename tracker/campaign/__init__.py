"""What is true now, and what every topic builds on: the state, entries, events and actions."""
