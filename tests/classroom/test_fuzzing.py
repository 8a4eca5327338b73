"""Damaged files of every kind that grading reads: never a traceback, and never harm to another student."""

import io
import os
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest
from support import write

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 40))

TABLE = (
    'Timestamp,student,"Find [alpha_1(C)]",alpha_1(D)\n3/4/2025 9:00 AM,s1,3/40,0.267\n2025-04-13 10:00 UTC,s1,1,2\n'
)
EXPORT = "Student,ID,SIS User ID,Section,HW (1)\n  Points Possible,,,,3.00\nGood,7001,good,A,\nOne,7002,s1,A,EX\n"
SAMPLES = {
    "class/s1.txt": "student = s1\nalpha_1 = [3/40,\n 4/15]\nα₂(C): 0.115 # checked\n",
    "class/s1.yaml": "student: s1\nanswers:\n  alpha_1: {C: 3/40, D: &a 4/15}\n  alpha_2(C): *a\n",
    "class/s1.json": '{"student": "s1", "alpha_1": [0.075, "4/15"], "alpha_2(C)": null}',
    "class/x_11_text.html": "<h1>HW</h1><p>&alpha;<sub>1</sub>(C) = 3/40<br><!-- c --><img alt='x'>&#61;</p>",
    "class/table.csv": TABLE,
    "class/submission_metadata.yml": "submission_1:\n  :submitters:\n  - :sid: s1\n  :created_at: 2025-03-01 9:00\n",
    "overrides.csv": 'student,cell,points,reason\ngood,alpha_1(C),1/1,"fine, really"\ngood,*,3,\n',
    "export.csv": EXPORT,
}
PIECES = [
    *(bytes([byte]) for byte in b"\0\n\r\t\"',;:=#[]{}()<>&*!-/\\9\xff"),
    "²٣\u2028".encode(),
    b"9" * 5000,
    b"<![",
]


def damaged(data, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), data[rng.randrange(len(data) + 1) :][:12], b""])
        data = data[:at] + piece + data[at + rng.choice([0, 1, len(piece)]) :]
    return data


@pytest.fixture
def survives(grade, work):
    write("class/good.txt", work())
    write("export.csv", EXPORT)
    write("overrides.csv", "student,cell,points,reason")

    def check(name, data, may_stop=False):
        Path(name).write_bytes(data)
        options = ["--overrides", "overrides.csv", "--gradebook", "export.csv", "--column", "HW", "--out", "out"]
        ran = grade("class", "--json", *options)
        if not (may_stop and ran.status == 2):
            assert ran.status in (0, 1), (data, ran.err)
            assert may_stop or [each["score"] for each in ran.json["students"] if each["id"] == "good"] == [3], data

    return check


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_text(survives, name):
    rng = random.Random(name)
    for _ in range(ROUNDS):
        survives(name, damaged(SAMPLES[name].encode(), rng), may_stop="/" not in name or "metadata" in name)


def test_damaged_zips(survives, zipped, work):
    rng, whole = random.Random(1), zipped({"s1.txt": work(), "é/s2.zip": zipped({"answers.txt": work()})})
    for _ in range(ROUNDS):
        survives("class/more.zip", damaged(whole, rng))


def test_damaged_workbooks(survives, zipped):
    rng, book, saved = random.Random(2), openpyxl.Workbook(), io.BytesIO()
    for row in (["student", "alpha_1(C)", "alpha_1(D)"], ["s1", 0.075, "4/15"]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(ROUNDS):
        name = rng.choice(["xl/workbook.xml", "xl/sharedStrings.xml", *["xl/worksheets/sheet1.xml"] * 4])
        survives("class/table.xlsx", zipped({**parts, name: damaged(parts.get(name, b""), rng)}))
