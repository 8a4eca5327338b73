"""Each kind of problem as cells and their rules. Every rule is stated here, once."""
