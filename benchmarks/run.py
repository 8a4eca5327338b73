"""Print every figure as a ratio beside its peer: `python benchmarks/run.py [NAME...]`."""

import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from timing import ROOT

if __name__ == "__main__":
    names = sys.argv[1:] or sorted(file.stem.removeprefix("time_") for file in Path(__file__).parent.glob("time_*.py"))
    compileall.compile_dir(ROOT / "hmmcheck", quiet=1)  # as installing it does, and as the peers have had done
    print("| work | beside | ours, ms | theirs, ms | times faster | goal |\n| --- | --- | ---: | ---: | ---: | ---: |")
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            for figure in import_module(f"time_{name}").figures(Path(scratch)):
                print(figure, flush=True)
