from hmmcheck.cli import program

program()
