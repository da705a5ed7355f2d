"""What each key opens. Every dialog comes down to actions."""
