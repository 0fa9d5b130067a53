"""Recognising wording that attacks an agent. `lore.rules.screening` is the way in."""
