"""Giving each student their own numbers: draw, reject what would make a poor paper, and write what is left."""
