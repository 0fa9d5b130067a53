"""The operations, each written once. The edges call these."""
