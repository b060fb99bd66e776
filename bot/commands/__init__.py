"""One module for each subcommand of `hearts`: `add_arguments(parser)` and `run(arguments)`."""
