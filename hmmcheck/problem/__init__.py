"""Problem files: YAML in, a validated `Problem` out."""
