"""What has gone stale among the rules, and retiring what can safely go."""
