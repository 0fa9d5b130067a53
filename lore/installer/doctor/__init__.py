"""Finds out why Lore is not working, and says how to cure it."""
