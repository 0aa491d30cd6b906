"""`python -m scorekeeper`, for where the `scorekeeper` command is not on the PATH."""

from scorekeeper.cli import main

main()
