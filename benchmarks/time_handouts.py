"""Verifying a long handout, beside only parsing it.

The handout is the worked solutions of one exercise, without their figures, repeated until pdflatex sets them on at
least 50 pages. Ours is the whole command, start-up included. The peer is a whole Python run in which pylatexenc parses
the same file into a tree and checks nothing.
"""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator
from math import ceil
from pathlib import Path

from timing import HMMCHECK, ROOT, Figure, command, side_by_side

import hmmcheck

PAGES = 50
PARSE = "import sys; from pylatexenc.latexwalker import LatexWalker as W; W(open(sys.argv[1]).read()).get_latex_nodes()"


def figures(scratch: Path) -> Iterator[Figure]:
    problem, handout = ROOT / "problems" / "recitation7.yaml", scratch / "handout.tex"
    hmmcheck.sheet(problem, handout, solutions=True)
    text = re.sub(r"(?s)\\begin\{tikzpicture\}.*?\\end\{tikzpicture\}", "Figure", handout.read_text(encoding="utf-8"))
    preamble, body, _ = re.split(r"\\(?:begin|end)\{document\}", text)

    def pages(copies: int) -> int:
        handout.write_text(rf"{preamble}\begin{{document}}{body * copies}\end{{document}}", encoding="utf-8")
        log = subprocess.run(["pdflatex", "-interaction=nonstopmode", handout.name], cwd=scratch, capture_output=True)
        return int(re.findall(rb"\((\d+) pages", log.stdout)[0])

    copies = ceil(PAGES / pages(1))
    while (length := pages(copies)) < PAGES:
        copies += 1
    times = side_by_side(command(*HMMCHECK, "verify", problem, handout), command(sys.executable, "-c", PARSE, handout))
    yield Figure(f"Verify a handout of {length} pages", "pylatexenc, parsing alone", *times)
