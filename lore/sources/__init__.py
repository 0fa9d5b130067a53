"""What Lore reads from outside: git, gh and a repository's own files."""
