"""Verifying the numbers that a problem file claims, or that a handout prints."""
