"""What a tool call will do to files, worked out before it runs and without running anything."""
