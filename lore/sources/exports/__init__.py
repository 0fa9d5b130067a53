"""Rules as instruction files for people without Lore, and the way back."""
