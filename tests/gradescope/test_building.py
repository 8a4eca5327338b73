"""The zip, and the command that writes it."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import PROBLEMS, RECITATION, ROOT, write

import hmmcheck
from hmmcheck.autograder.building import FOR_UNKNOWNS, REQUIREMENTS

PROBLEM = PROBLEMS / "recitation7.yaml"


def test_the_scripts_are_at_the_root_and_can_be_run(cli):
    ran = cli("gradescope", PROBLEM, "-o", "a.zip")
    assert ran == (0, "Wrote a.zip. Set the assignment's autograder points to 42.\n", "")
    with zipfile.ZipFile("a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111 and archive.read(script).startswith(b"#!")
        assert not [name for name in archive.namelist() if "pycache" in name]


def test_an_installed_wheel_builds_the_same_bytes_as_a_checkout(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    for name in ("hmmcheck", "problems"):
        shutil.copytree(ROOT / name, tmp_path / "checkout" / name, ignore=ignored)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path / "checkout")
    install = ["install", "--quiet", "--no-deps", "--target", tmp_path / "installed", tmp_path / "checkout"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    for place in ("checkout", "installed"):  # the current folder is first on the path
        problem = shutil.copy(PROBLEM, tmp_path / place / f"{place}.yaml")
        call = [sys.executable, "-m", "hmmcheck", "gradescope", problem, "-o", tmp_path / f"{place}.zip"]
        subprocess.run(call, cwd=tmp_path / place, check=True)
    assert (tmp_path / "checkout.zip").read_bytes() == (tmp_path / "installed.zip").read_bytes()


def test_the_requirements_are_the_projects_own():
    declared = re.findall(r'^    "(.*)",$', (ROOT / "pyproject.toml").read_text(), re.MULTILINE)
    assert {*REQUIREMENTS, FOR_UNKNOWNS} <= set(declared)


def test_points_that_a_person_gives_are_counted_apart(cli):
    problem = write("p.yaml", {**RECITATION, "questions": ["initial", {"id": "why", "text": "Why?", "points": 3}]})
    assert "points to 2.\nEnable manual grading for the 3 more" in cli("gradescope", problem, "-o", "a.zip").out


def test_ids_that_no_address_leads_to_are_pointed_out(cli):
    hmmcheck.vary(PROBLEM, ["00429", "00430"], "v")
    assert "2 of the ids, such as 00429" in cli("gradescope", "v", "-o", "a.zip").err
    roster = write("roster.csv", "SID,Email\n00429,one@uni.example\n00430,two@uni.example\n")
    assert cli("gradescope", "v", "--roster", roster, "-o", "a.zip").err == ""


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ((PROBLEM, "-o", "roster.csv"), "ends in .zip"),
        ((PROBLEM, "-o", "nowhere/a.zip"), "can't be written"),
        ((PROBLEM, "--roster", "roster.csv", "-o", "a.zip"), "only needed for a folder"),
        (("v", "--roster", "roster.csv", "-o", "a.zip"), "no column headed email"),
        (("v", "--roster", "others.csv", "-o", "a.zip"), "No id under student has a variant"),
        (("roster.csv", "-o", "a.zip"), "not a problem file"),
        ((".", "-o", "a.zip"), "holds no .yaml files"),
    ],
)
def test_a_bad_call_writes_nothing(call, cause, cli):
    hmmcheck.vary(PROBLEM, write("roster.csv", "student\nada\n"), "v")
    write("others.csv", "student,email\nbo,bo@uni.example\n")
    ran = cli("gradescope", *call)
    assert ran.status == 2 and cause in ran.err and not Path("a.zip").exists()
