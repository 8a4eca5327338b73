import sys
from pathlib import Path

from hmmcheck.autograder.running import run

run(source=Path.cwd(), root=Path(sys.argv[1]))
