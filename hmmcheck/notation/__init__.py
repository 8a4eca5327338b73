"""What people type, read as cells and formulas, and the same printed back as text."""
