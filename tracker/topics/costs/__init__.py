"""What a partial costs, and how that bites."""
