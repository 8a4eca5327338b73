"""Cells, formulas over them, and the numbers that formulas are worked in."""
