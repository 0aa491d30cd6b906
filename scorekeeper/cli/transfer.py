"""`scorekeeper export` and `scorekeeper import`."""

import json
import sys
from pathlib import Path
from typing import BinaryIO

import click

from scorekeeper.rummy.rules.presets import DEFAULT, presets
from scorekeeper.rummy.words import counted, listed
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import all_families
from scorekeeper.store.families.names import clean_name, name_key
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.undoing_imports import undo_import
from scorekeeper.transfer.archive import write_archive
from scorekeeper.transfer.batch import IncomingGame
from scorekeeper.transfer.errors import AmbiguousFile, TransferError
from scorekeeper.transfer.merging import Plan, plan_import
from scorekeeper.transfer.reading import ImportFile, player_keys, rules_by_name
from scorekeeper.transfer.saving import pasted_name, save
from scorekeeper.transfer.sheets import Choices
from scorekeeper.transfer.sheets.cells import plain
from scorekeeper.transfer.sheets.dates import Order
from scorekeeper.transfer.sheets.scoring import Cells
from scorekeeper.transfer.spreadsheet import write_spreadsheet

from .common import data_option, find_family, open_store

MANY = 500  # games: fewer are done before progress could be read

family_option = click.option("--family", "name", required=True, metavar="NAME", help="The family’s name, or its id.")


@click.command()
@family_option
@click.option(
    "--format", "form", type=click.Choice(["json", "csv"]), default="json", show_default=True, help="What to write."
)
@click.option("--output", type=click.Path(dir_okay=False, allow_dash=True), default="-", help="A file to write it to.")
@data_option
def export(name: str, form: str, output: str, data: Path | None) -> None:
    """Write a family’s history to standard output, or to a file.

    JSON is the whole archive. CSV has the scores, for a spreadsheet.
    """
    with open_store(data, only_reads=True):
        write = write_archive if form == "json" else write_spreadsheet
        parts = write(find_family(name))
        if output == "-":
            sys.stdout.buffer.writelines(parts)
            sys.stdout.buffer.flush()
            return
        whole = b"".join(parts)  # first, so that a fault can't spoil an older copy
    try:
        Path(output).write_bytes(whole)
    except OSError as fault:
        raise click.ClickException(f"Can’t write {output}: {fault.strerror}.") from None


@click.command("import")
@click.argument("file", type=click.File("rb"), required=False)
@family_option
@click.option("--rules", "key", metavar="KEY", help=f"A sheet’s game, or the name of house rules. [default: {DEFAULT}]")
@click.option("--scores", type=click.Choice(["rounds", "running", "final"]), help="What a sheet’s numbers are.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether day or month comes first.")
@click.option("--played", metavar="NAME", help="Which game to take from a BG Stats export.")
@click.option("--dry-run", is_flag=True, help="Show what would come in, and save nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the games and the warnings as JSON.")
@click.option("--undo", is_flag=True, help="Take the family’s last import out again. Give no FILE.")
@data_option
def import_(
    file: BinaryIO | None,
    name: str,
    key: str | None,
    scores: Cells | None,
    dates: Order | None,
    played: str | None,
    dry_run: bool,
    as_json: bool,
    undo: bool,
    data: Path | None,
) -> None:
    """Bring in an archive or a score sheet.

    FILE is a JSON archive, a BG Stats export, CSV, TSV, xlsx or plain text, or - for standard input. A family that
    doesn’t exist is made.
    """
    if undo and (file or dry_run or as_json):
        raise click.UsageError("--undo goes with --family alone.")
    if not undo and not file:
        raise click.UsageError("Give a FILE to import, or - for standard input.")
    if not name.strip():
        raise click.UsageError("--family needs a name.")
    with open_store(data):
        if file is None:
            return _undo(find_family(name))
        family = _existing(name)
        family_id = family.id if family else None
        known = rules_by_name(family_id)
        if plain(key or DEFAULT) not in known:
            raise click.ClickException(f"There is no game “{key}”. Choose from {', '.join(presets())}, or house rules.")
        rules, ours = known[plain(key or DEFAULT)], player_keys(family_id)
        reading = ImportFile(file.read(), Choices(rules, scores, dates, known_rules=known, players=ours, played=played))
        try:
            batch = reading.batch(_progress)
        except AmbiguousFile as question:
            raise click.ClickException(_asked(question, reading.outcomes(question))) from None
        except TransferError as refusal:
            raise click.ClickException(str(refusal)) from None
        if dry_run:
            plan = plan_import(family_id, batch)
        else:
            if len(batch.games) >= MANY:
                click.echo("Saving", err=True)
            source = Path(getattr(file, "name", "<stdin>")).name
            source = pasted_name(batch) if source == "<stdin>" else source
            with writing():
                plan = save(find_family(name, make=True), batch, source).plan
        return _report(plan, [*batch.warnings, *plan.warnings], dry_run=dry_run, as_json=as_json)


def _asked(question: AmbiguousFile, outcomes: dict[str, str]) -> str:
    lines = [f"{question} Add one of these:"]
    for answer, label in question.answers.items():
        flag = f'--played "{answer}"' if question.option == "played" else f"--{question.option} {answer}"
        lines.append(f"  {flag:<16}  {label}" + (f". {outcomes[answer]}" if answer in outcomes else ""))
    return "\n".join(lines).replace("\N{NO-BREAK SPACE}", " ")


def _existing(name: str) -> Family | None:
    wanted = name_key(clean_name(name))
    return find_family(name) if any(wanted in (one.key, name_key(one.name)) for one in all_families()) else None


def _progress(doing: str, done: int, of: int) -> None:
    """One line that counts up on a terminal; ten lines in a log."""
    steps = 100 if sys.stderr.isatty() else 10
    if of >= MANY and done * steps // of > (done - 1) * steps // of:
        end = "\r" if steps == 100 and done < of else "\n"
        click.echo(f"{doing} {done:,} of {of:,} games{end}", err=True, nl=False)


def _report(plan: Plan, warnings: list[str], *, dry_run: bool, as_json: bool) -> None:
    besides = plan.besides(done=not dry_run)
    if as_json:
        games = [
            {
                "date": game.date and str(game.date),
                "rounds": game.rounds,
                "totals": game.totals,
                "winners": game.winners,
            }
            for game in plan.games
        ]
        click.echo(json.dumps({"games": games, "warnings": [*warnings, *filter(None, [besides])]}))
        return
    for place, game in enumerate(plan.games if dry_run else ()):
        click.echo(_line(game) + (f"\n  Changes: {plan.updates[place].words}" if place in plan.updates else ""))
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    played = sorted({game.scored.rules.name for game in plan.games})
    said = f"{'Would import' if dry_run else 'Imported'} {counted(plan.added, 'game')}"
    said += f" of {played[0]}." if len(played) == 1 else "."
    click.echo(f"{said} {besides}".strip())


def _line(game: IncomingGame) -> str:
    totals = ", ".join(f"{name} {total}" for name, total in game.totals.items())
    return (
        f"{game.date or 'no date'!s:<10}  {totals}  ({listed(game.winners) + ' won' if game.winners else 'unfinished'})"
    )


def _undo(family: Family) -> None:
    imports = imports_of(family.id)
    if not imports:
        raise click.ClickException("This family has no import to undo.")
    noted = imports[0][0]
    source, undone = noted.source, undo_import(noted)
    click.echo(f"Took out {counted(undone.removed, 'game')} from “{source}”.{undone.besides}")
