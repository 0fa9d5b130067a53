"""Everything that Lore keeps on disk."""
