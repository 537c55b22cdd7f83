"""The subcommands of `svmviz`. None of this is public API."""
