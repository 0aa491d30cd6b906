"""The `scorekeeper` command. Each command is a module here, loaded only when called, so that `ask` starts at once."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

import click

from scorekeeper.store.errors import StoreError

COMMANDS = {
    "serve": "serve:serve",
    "ask": "ask:ask",
    "demo": "demo:demo",
    "families": "families:families",
    "backup": "backups:backup",
    "restore": "backups:restore",
    "export": "transfer:export",
    "import": "transfer:import_",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rummy-scorekeeper")
def scorekeeper() -> None:
    """A score pad, referee and rule book for rummy, on a phone."""


def main() -> None:
    """Run the command. A mistake gets a message and a non-zero exit, never a traceback."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file on Windows may have no letter for a player's name
    try:
        scorekeeper(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as no_command:
        no_command.show()
        sys.exit(2)
    except click.UsageError as mistake:  # click puts each of an option's choices on a line of its own
        _fail(" ".join(mistake.format_message().split()))
    except click.ClickException as mistake:
        _fail(mistake.format_message())
    except StoreError as refusal:
        _fail(str(refusal))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except click.Abort:
        sys.exit(130)


def _fail(message: str) -> NoReturn:
    sys.exit(f"scorekeeper: {message}")
