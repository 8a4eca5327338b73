"""A document as LaTeX for pdflatex, with only the packages of a small TeX installation."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise

from hmmcheck.documents import maths as m
from hmmcheck.documents import tables, tree
from hmmcheck.documents.breaking import NESTING, displays, runs, stretches, with_displays, wrapped
from hmmcheck.documents.measure import PAGE_WIDTH, height
from hmmcheck.documents.shapes import Box, Label, Point, Polygon, Shape
from hmmcheck.documents.writers import address, decimal, fill, resource
from hmmcheck.documents.writers.tex_maths import Tex
from hmmcheck.documents.writers.tex_text import escaped

_SECTIONS = ("section", "subsection", "subsubsection")
_RAGGED = {"l": "raggedright", "c": "centering", "r": "raggedleft"}
_ANCHORS = {"left": "[right]", "center": "", "right": "[left]"}
_DEEPEST_LIST = 4


def write(document: tree.Document) -> bytes:
    """The source of a whole document."""
    subtitle = f"\n\n{_text(document.subtitle, PAGE_WIDTH)}" if document.subtitle else ""
    title = f"{{\\LARGE\\bfseries {_text(document.title, PAGE_WIDTH)}\\par}}{subtitle}"
    body = f"{_environment('center', title)}\n\n" * bool(document.title) + _blocks(document.blocks, PAGE_WIDTH)
    opening = f"\\documentclass[11pt, {document.paper}paper, fleqn]{{article}}\n{resource('preamble.tex')}\n"
    return f"{opening}{_environment('document', body)}\n".encode()


def _environment(name: str, body: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{body}\n\\end{{{name}}}"


def _blocks(blocks: Iterable[tree.Block], room: float) -> str:
    """A display stays in the paragraph that leads to it, or TeX would put an empty line above it."""
    parts = []
    for previous, block in pairwise([None, *with_displays(blocks)]):
        gap = "\n" if isinstance(block, list) else "\n\n" + "\\nopagebreak\n" * tree.leads_in(previous, block)
        parts += [gap, _block(block, room)] if block else []
    return "".join(parts).lstrip("\n")


def _block(block: tree.Block | list[tree.Equation], room: float) -> str:
    match block:
        case list():
            return "\n".join(_environment("align*", Tex().aligned(lines)) for lines in displays(block, room))
        case tree.Paragraph(content):
            return _text(content, room)
        case tree.Heading(content, level, aside):
            right = f"\\hfill\\mbox{{\\normalfont\\small {_text(aside, room)}}}" if aside else ""
            return f"\\{_SECTIONS[min(level, 3) - 1]}*{{{_text(content, room * 0.65)}{right}}}"
        case tree.Items(items, start):
            numbers = [""] * len(items) if start is None else [f"[{start + i}.]" for i in range(len(items))]
            return _list("itemize" if start is None else "enumerate", zip(numbers, items, strict=True), room)
        case tree.Preformatted(text):
            return _preformatted(wrapped(text, room))
        case tree.Note(blocks):
            return _list("quote", [("", blocks)], room - NESTING)
        case tree.Table(caption=caption):
            parts = tables.parts(block, room)
            return "\n\n".join(_table(block, part, "" if index else caption) for index, part in enumerate(parts))
        case tree.Figure(drawing, caption):
            scale = f"{drawing.scale_for(room):.3f}"
            style = f"[x=1em, y=-1em, scale={scale}, every node/.style={{scale={scale}, inner sep=0}}]"
            frame = f"\\useasboundingbox (0,0) rectangle {_point(drawing.size)};"
            picture = _environment("tikzpicture", "\n".join([frame, *map(_shape, drawing.shapes)]), style)
            return _environment("center", picture + f"\\\\*[1ex]\n{{\\small {_text(caption, room)}}}" * bool(caption))
        case tree.Choice(_, options):
            return _list("itemize", [(r"[$\bigcirc$]", [tree.Paragraph(shown)]) for _, shown in options], room)
        case tree.TextBox(_, lines):
            return f"\\framebox[\\linewidth]{{\\rule{{0pt}}{{{decimal(1.6 * min(lines, 30))}em}}}}"
    assert isinstance(block, tree.StudentId)
    return f"\\medskip {escaped(block.label)}: " + (_words(block.value) or r"\rule[-2pt]{16em}{0.4pt}")


def _list(name: str, items: Iterable[tuple[str, Iterable[tree.Block]]], room: float) -> str:
    """A list or a quotation. Past the depth that LaTeX allows, its items are plain paragraphs."""
    if room <= PAGE_WIDTH - _DEEPEST_LIST * NESTING:
        return "\n\n".join(f"{label[1:-1] or '--'} {_blocks(blocks, room)}" for label, blocks in items)
    entries = [(label, _blocks(blocks, room - NESTING)) for label, blocks in items]
    body = "\n".join(text if name == "quote" else f"\\item{label} {text}" for label, text in entries)
    return _environment(name, body) if entries else ""


def _preformatted(code: str) -> str:
    if re.fullmatch(r"[ -~\n]*", code) and "\\end" not in code:
        return _environment("verbatim", code)
    lines = (f"\\mbox{{{escaped(line).replace(' ', '~')}}}" for line in code.split("\n"))
    return _environment("flushleft", "\\\\\n".join(lines), r"\ttfamily")


def _words(text: str) -> str:
    words = escaped("\u200b".join(stretches(text))).replace("\n", "\\leavevmode\\newline ")
    return re.sub(r"^(\s*)([\[*])", r"\1{\2}", words)  # or a preceding \item or \\ would take it as an option


def _text(text: tree.Text, room: float, in_cell: bool = False) -> str:
    return "".join(_inline(inline, room, in_cell) for inline in tree.inlines(text))


def _inline(inline: tree.Inline, room: float, in_cell: bool) -> str:
    match inline:
        case str():
            return _words(inline)
        case tree.Code(code):
            return f"\\texttt{{{_words(code)}}}"
        case tree.Strong(content):
            return f"\\textbf{{{_text(content, room)}}}"
        case tree.Emphasis(content):
            return f"\\emph{{{_text(content, room)}}}"
        case tree.Link(content, target):
            href = re.sub(r"[%#&]", r"\\\g<0>", address(target) or "")
            return f"\\href{{{href}}}{{{_text(content, room)}}}" if href else _text(content, room)
        case tree.Blank(_, width):
            return f"\\framebox[{decimal(min(width, room))}em]{{\\rule[-0.2em]{{0pt}}{{1.2em}}}}"
    formulas = map(Tex(large_fractions=in_cell).formula, runs(inline, room))
    return "\\allowbreak".join(f"${formula}$" for formula in formulas if formula)


def _table(table: tree.Table, part: tables.Part, caption: tree.Text) -> str:
    def cell(entry: tree.Cell, column: tables.Column) -> str:
        colour = fill(entry)
        return f"\\cellcolor[HTML]{{{colour}}}" * bool(colour) + _text(entry.content, column.width, in_cell=True)

    rows = [" & ".join(map(cell, row, part.columns)) + r" \\" for row in part.rows]
    heads = [r"\toprule", *rows[: table.header_rows], *[r"\midrule"] * bool(table.header_rows)]
    body = rows[table.header_rows :]
    columns = "".join(
        f">{{\\{_RAGGED[align]}\\arraybackslash}}p{{{decimal(width)}em}}" if wraps else align
        for align, width, wraps in part.columns
    )
    inlines = [inline for row in part.rows for entry in row for inline in tree.inlines(entry.content)]
    tall = any(isinstance(i, tree.Blank) or (isinstance(i, m.Math) and height(i) > 2) for i in inlines)
    stretch = f"\\renewcommand{{\\arraystretch}}{{{2.3 if tall and not part.wraps else 1.3}}}"
    legend = f"{{\\small {_text(caption, PAGE_WIDTH)}}}\\\\*[1ex]\n" if caption else ""
    if part.is_short:
        tabular = _environment("tabular", "\n".join([*heads, *body, r"\bottomrule"]), f"{{{columns}}}")
        return _environment("center", f"{stretch}\n{legend}{tabular}")
    long = _environment(
        "longtable", "\n".join([*heads, r"\endhead", r"\bottomrule", r"\endfoot", *body]), f"{{{columns}}}"
    )
    legend = f"{{\\centering\\small {_text(caption, PAGE_WIDTH)}\\par}}\\nopagebreak\n" if caption else ""
    return f"{legend}{{{stretch}\n{long}}}"


def _point(point: Point) -> str:
    return f"({decimal(point.real)},{decimal(point.imag)})"


def _shape(shape: Shape) -> str:
    if isinstance(shape, Label):
        formula = Tex(large_fractions=True).formula(shape.content)
        return f"\\node{_ANCHORS[shape.anchor]} at {_point(shape.at)} {{${formula}$}};"
    ink = f"black!{shape.ink}"
    if isinstance(shape, Polygon):
        return f"\\fill[{ink}] {' -- '.join(map(_point, shape.points))} -- cycle;"
    pen = f"line width={decimal(0.8 * shape.thickness)}em"
    if isinstance(shape, Box):
        border = f", draw, {pen}, rounded corners={decimal(0.6 * shape.radius)}em" if shape.thickness else ""
        return f"\\path[fill={ink}{border}] {_point(shape.centre - shape.size / 2)} rectangle +{_point(shape.size)};"
    start, *controls, end = map(_point, shape.points)
    course = f".. controls {' and '.join(controls)} .." if controls else "--"
    return f"\\draw[{ink}, {pen}] {start} {course} {end};"
