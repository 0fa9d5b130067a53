"""Sharing rules through git: out to files in the worktree, and in from the remote's default branch."""
