"""Which rules an agent gets, and the text it reads. No I/O."""
