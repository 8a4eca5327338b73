"""Grading a class: submissions in, marks and feedback out.

`grading.grade` is the whole job, in order. `intake` finds each student's files or row, `reader` sorts their statements
into questions, `grader` marks them, `overrides` has the last word, and `outputs` writes the results.
"""
