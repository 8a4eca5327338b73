from hmmcheck.cli import program

raise SystemExit(program())
