"""Hiding things from the players, and revealing them."""
