"""Who is on the stage, and who waits off it."""
