- id: hmmcheck-verify
  name: Verify a handout's numbers
  description: Give the problem file and the handout as args.
  entry: hmmcheck verify
  language: python
  pass_filenames: false
  files: \.(tex|sty|md|ya?ml)$
