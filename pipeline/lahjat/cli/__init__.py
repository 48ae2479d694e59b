"""The `lahjat` command, one module a subcommand."""
