"""Conventions that a team has stated in its pull request reviews."""
