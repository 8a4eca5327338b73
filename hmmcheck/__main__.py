from hmmcheck.cli import main

raise SystemExit(main())
