"""The web edge: static files, and a JSON API over the operations in `lore.project`."""
