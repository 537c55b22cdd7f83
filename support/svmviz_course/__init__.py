"""The subcommands of `svmviz`. None of this is public API."""

COPY_NAME = "svmviz-course"  # the folder that `svmviz lab` makes, unless it is given another


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
