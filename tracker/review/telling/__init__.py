"""The parts of a recap. Each words only what was logged, and marks what is secret."""
