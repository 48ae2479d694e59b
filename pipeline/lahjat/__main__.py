from lahjat.cli.main import main

raise SystemExit(main())
