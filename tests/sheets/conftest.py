from documents.conftest import browser, printed, program, visit

__all__ = ["browser", "printed", "program", "visit"]
