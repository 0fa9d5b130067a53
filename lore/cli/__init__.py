"""The commands: parse, call an operation, format."""
