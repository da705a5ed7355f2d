"""Notes, plain rolls, taking entries back, the end of a session, and questions."""
