"""Wires Lore into agent clients."""
