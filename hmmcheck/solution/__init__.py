"""A problem's cells on demand, and the floating-point check on them."""
