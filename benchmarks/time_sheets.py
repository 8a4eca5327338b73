"""A class's PDFs, beside pdflatex on hmmcheck's own LaTeX for the same sheets.

`vary` makes 300 different problems. Ours is one whole process that reads, solves and typesets them all, on one core.
pdflatex is given the finished LaTeX and makes one pass over each file. Its runs share nothing, so every tenth is
timed and the total is scaled.
"""

import shutil

from timing import HMMCHECK, ROOT, Figure, command, side_by_side

import hmmcheck

STUDENTS, SAMPLE = 300, 10


def figures(scratch):
    roster = scratch / "roster.csv"
    roster.write_text("student\n" + "".join(f"student-{n:03}\n" for n in range(STUDENTS)))
    for name, kind in (("recitation7", "solutions"), ("precept4", "solutions"), ("recitation7", "questions")):
        variants = scratch / name
        command(*HMMCHECK, "vary", ROOT / "problems" / f"{name}.yaml", "--roster", roster, "--out", variants)()
        sources = hmmcheck.sheet(variants, scratch / "latex.tex", solutions=kind == "solutions")
        ours = command(*HMMCHECK, "sheet", variants, f"--{kind}", "-o", scratch / "ours.pdf")
        pdflatex = ("pdflatex", "-interaction=batchmode", "-halt-on-error", f"-output-directory={scratch / 'latex'}")
        runs = [command(*pdflatex, source) for source in sources[::SAMPLE]]
        whole, *each = side_by_side(ours, *runs, rounds=1)
        assert len({pdf.read_bytes() for pdf in (scratch / "ours").iterdir()}) == STUDENTS
        shutil.rmtree(scratch / "ours")
        yield Figure(f"{STUDENTS} PDFs of {name}, `--{kind}`", "pdflatex", whole, sum(each) * SAMPLE, 5)
