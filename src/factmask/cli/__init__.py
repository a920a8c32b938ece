"""The `factmask` command: one module per subcommand."""
