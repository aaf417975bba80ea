from megakit.cli import main

raise SystemExit(main())
