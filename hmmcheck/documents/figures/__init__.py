"""Figures from plain data. Each function gives None if its figure would not be readable on a page.

A label is a formula, or a string to show letter for letter. States and steps are counted from 0.
"""

from hmmcheck.documents.figures.charts import bar_chart, histogram
from hmmcheck.documents.figures.states import state_diagram
from hmmcheck.documents.figures.trellises import trellis

__all__ = ["bar_chart", "histogram", "state_diagram", "trellis"]
