"""What is true now: the state, the events that change it, and how they read."""
