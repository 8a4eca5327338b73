"""Question papers and worked solutions, composed as document trees.

- `publishing` is the job: from a problem, or a folder of them, to files.
- `composing` frames a sheet: its title, parts, statements and numbered questions.
- `statement` and `asking` set a problem, `paper` leaves room for its answers, and `solutions` gives them.
- `working` prints the steps of a question, `equations` one step, and `recurrences` the general rule.
- `typesetting`, `numerals`, `grids`, `figures` and `glossary` turn cells into formulas, tables, pictures and words.

No rule is stated here. Every formula is one that the model traced.
"""
