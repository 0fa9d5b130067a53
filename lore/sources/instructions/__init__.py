"""Drafts from the instruction files that a repository already has."""
