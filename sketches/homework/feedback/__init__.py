"""Decide which step a failure belongs to, and put it into words."""
