"""The verbs of `review.py`. Each module here has a `register(verbs)`, and is found by being here."""
