"""The record, globs, screening, contradictions and checks. No I/O."""
