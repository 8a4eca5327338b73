import os
import shutil

import pytest


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH. Without it a test is skipped, except in CI."""

    def find(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import sync_playwright

    executable = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)
