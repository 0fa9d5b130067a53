"""What agent clients run around their own tool calls."""
