"""Made-up projects for `review.py demo` and `serve.py --demo`."""
