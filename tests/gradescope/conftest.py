"""Gradescope's container, laid out under a temporary root and run on Python 3.10."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest
from support import PROBLEMS, write

import hmmcheck

VISIBILITIES = {"hidden", "after_due_date", "after_published", "visible"}
FORMATS = {"text", "html", "simple_format", "md", "ansi"}
# The fields in Gradescope's "Autograder Specifications", with what each may hold.
COMMON = {"score": int | float, "output": str, "output_format": FORMATS, "visibility": VISIBILITIES, "extra_data": dict}
RESULT = {**COMMON, "stdout_visibility": VISIBILITIES, "tests": list}
TEST = {**COMMON, "max_score": int | float, "status": {"passed", "failed"}, "name": str, "number": str}


def check_fields(results):
    assert "score" in results
    for record, fields in [(results, RESULT), *((test, TEST) for test in results["tests"])]:
        for name, value in record.items():
            assert value in fields[name] if isinstance(fields[name], set) else isinstance(value, fields[name])
    assert all("status" in test or "score" in test for test in results["tests"])
    assert results["score"] == pytest.approx(sum(test.get("score", 0) for test in results["tests"]))


class Container:
    def __init__(self, root, archive):
        self.root, self.source = root, root / "source"
        with zipfile.ZipFile(archive) as opened:
            for entry in opened.infolist():
                os.chmod(opened.extract(entry, self.source), entry.external_attr >> 16)  # noqa: PTH101
        shutil.copy(self.source / "run_autograder", root)

    def set_up(self, programs):
        path = f"{programs}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(["bash", self.source / "setup.sh"], env={**os.environ, "PATH": path}, cwd="/", check=True)

    def submit(self, files, users=("ada@uni.example",), script="run_autograder", cwd=None):
        """`files` is one file's text, or some files by name."""
        for folder in ("submission", "results"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
        (self.root / "submission").mkdir()
        for name, content in ({"answers.txt": files} if isinstance(files, str) else files).items():
            (self.root / "submission" / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        listed = [{"email": email, "id": 1000 + n, "name": "Example Student"} for n, email in enumerate(users)]
        write(self.root / "submission_metadata.json", json.dumps({"id": 1, "users": listed}))
        subprocess.run([self.root / script], cwd=cwd or self.root, check=True)
        results = json.loads((self.root / "results/results.json").read_text())
        check_fields(results)
        return results


@pytest.fixture(scope="session")
def python310():
    found = shutil.which("python3.10")
    ran = found and subprocess.run([found, "-c", "import sys; print(sys.executable)"], capture_output=True, text=True)
    if not ran or ran.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("python3.10 is not on PATH")
    return ran.stdout.strip()


@pytest.fixture(scope="session")
def image(tmp_path_factory, python310):
    """Built by the real setup.sh. As on Ubuntu, python3 makes no environment until apt-get has been asked for it."""
    folder = tmp_path_factory.mktemp("image")
    stand_ins = {
        "python3": f'[ "$2" != venv ] || grep -qs python3-venv "{folder}/apt.log" || exit 1\nexec "{python310}" "$@"',
        "apt-get": f'echo "$@" >> "{folder}/apt.log"',
    }
    for name, script in stand_ins.items():
        write(folder / "bin" / name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    container = Container(
        folder / "auto grader", hmmcheck.gradescope(PROBLEMS / "recitation7.yaml", folder / "a.zip").file
    )
    container.set_up(folder / "bin")
    return container


@pytest.fixture
def unpacked(tmp_path_factory):
    return lambda archive: Container(tmp_path_factory.mktemp("root"), archive)


@pytest.fixture
def autograder(image, unpacked, tmp_path):
    """A container for another problem, which borrows the image's environment."""

    def build(problem, **options):
        container = unpacked(hmmcheck.gradescope(problem, tmp_path / "a.zip", **options).file)
        (container.source / "env").symlink_to(image.source / "env")
        return container

    return build
