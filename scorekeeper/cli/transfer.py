"""`scorekeeper export` and `scorekeeper import`."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import click

from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.words import counted, listed
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import make_family
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.undoing_imports import undo_import
from scorekeeper.store.names import name_key
from scorekeeper.transfer.archive import write_archive
from scorekeeper.transfer.batch import Batch, IncomingGame
from scorekeeper.transfer.errors import TransferError
from scorekeeper.transfer.merging import Plan, plan_import
from scorekeeper.transfer.questions import Answers, OpenQuestions, Question
from scorekeeper.transfer.reading import ImportFile, player_keys, rules_by_name
from scorekeeper.transfer.saving import pasted_name, save
from scorekeeper.transfer.sheets import Choices
from scorekeeper.transfer.sheets.cells import plain
from scorekeeper.transfer.sheets.games import ROWS_ARE
from scorekeeper.transfer.spreadsheet import write_spreadsheet

from .common import data_option, family_called, find_family, open_store

FEW = 20  # games: only a dry run lists more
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
        whole = b"".join(parts)
    try:
        _write_whole(Path(output), whole)
    except OSError as fault:
        raise click.ClickException(f"Can’t write {output}: {fault.strerror}.") from None


def _write_whole(path: Path, data: bytes) -> None:
    """Writes a file under another name and then renames it, so that a full disk can't spoil an older copy."""
    if path.exists() and not path.is_file():  # a device or a pipe
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@click.command("import")
@click.argument("file", type=click.File("rb"), required=False)
@family_option
@click.option("--rules", "key", metavar="KEY", help="A sheet’s game, or the name of house rules, unless it names one.")
@click.option("--scores", type=click.Choice(list(ROWS_ARE)), help="What a sheet’s numbers are.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether day or month comes first.")
@click.option("--played", metavar="NAME", help="Which game to take from a BG Stats export.")
@click.option("--ignore", metavar="NAME", multiple=True, help="Leave out a column, a name or a tab. May be repeated.")
@click.option("--clash", type=click.Choice(["mine", "theirs", "both"]), help="What to keep where two copies differ.")
@click.option("--answer", nargs=2, multiple=True, metavar="KEY VALUE", help="Answer a question. May be repeated.")
@click.option("--yes", is_flag=True, help="Take the proposed answer to each question.")
@click.option("--dry-run", is_flag=True, help="Show what would come in, and save nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the games and the warnings as JSON.")
@click.option("--undo", is_flag=True, help="Take the family’s last import out again. Give no FILE.")
@data_option
def import_(
    file: BinaryIO | None,
    name: str,
    key: str | None,
    ignore: tuple[str, ...],
    answer: tuple[tuple[str, str], ...],
    yes: bool,
    dry_run: bool,
    as_json: bool,
    undo: bool,
    data: Path | None,
    **options: str | None,
) -> None:
    """Bring in an archive or a score sheet.

    FILE is a JSON archive, a BG Stats export, CSV, TSV, xlsx or plain text, or - for standard input. A family that
    doesn’t exist is made. If anything is in doubt, it asks, saves nothing, and names the option that answers.
    """
    if undo and (file or dry_run or as_json):
        raise click.UsageError("--undo goes with --family alone.")
    if not undo and not file:
        raise click.UsageError("Give a FILE to import, or - for standard input.")
    if not name.strip():
        raise click.UsageError("--family needs a name.")
    answers = {option: value for option, value in options.items() if value} | dict(answer)
    for ignored in map(plain, ignore):
        answers |= {f"column:{ignored}": "other", f"tab:{ignored}": "out"}
    with open_store(data):
        if file is None:
            return _undo(find_family(name))
        family = family_called(name)
        family_id = family.id if family else None
        known, ours = rules_by_name(family_id), player_keys(family_id)
        if key and plain(key) not in known:
            raise click.ClickException(f"There is no game “{key}”. Choose from {', '.join(presets())}, or house rules.")
        reading = ImportFile(file.read(), Choices(known.get(plain(key or "")), answers, known, ours))
        try:
            batch = reading.batch(_progress)
        except TransferError as refusal:  # another answer to a question may be what mends it
            raise click.ClickException("\n".join([str(refusal), *_with_options(reading.ask.questions)])) from None
        if unknown := [each for each in ignore if not reading.mentions(each)]:
            raise click.ClickException(f"There is no column, name or tab called “{unknown[0]}” to ignore.")
        taken = _take_proposed(reading.ask.questions, answers, yes, batch.games)
        plan = plan_import(family_id, batch, answers=answers)
        while plan.questions:  # one answer may raise another question
            taken += _take_proposed(plan.questions, answers, yes, [])
            plan = plan_import(family_id, batch, answers=answers)
        if not dry_run:
            plan = _save(name, batch, Path(getattr(file, "name", "<stdin>")).name, answers, plan)
        return _report(plan, [*taken, *batch.warnings, *plan.warnings], ours, dry_run=dry_run, as_json=as_json)


def _take_proposed(
    questions: Sequence[Question], answers: dict[str, str], yes: bool, games: list[IncomingGame]
) -> list[str]:
    """Adds the proposed answers to `answers`, and says what they are. Without --yes, it stops the command."""
    if questions and not (yes and all(question.proposed for question in questions)):
        raise click.ClickException(_asked(questions, games))
    answers |= {question.key: question.proposed for question in questions}
    return [f"{_in_full(question)} Taken as: {question.answers[question.proposed]}." for question in questions]


def _save(family: str, batch: Batch, source: str, answers: Answers, plan: Plan) -> Plan:
    if len(batch.games) >= MANY:
        click.echo("Saving", err=True)
    source = pasted_name(batch) if source == "<stdin>" else source
    try:
        with writing():
            return save(family_called(family) or make_family(family), batch, source, answers=answers, plan=plan).plan
    except OpenQuestions as stopped:  # the family's games changed while the file was being read
        raise click.ClickException(_asked(stopped.questions, [])) from None


def _in_full(question: Question) -> str:
    return f"{question.text} {question.detail}".strip()


def _asked(questions: Sequence[Question], games: list[IncomingGame]) -> str:
    """Returns the open questions, and then the games that the proposed answers give."""
    lines = [f"Nothing was saved. Answer {counted(len(questions), 'question')} by adding an option."]
    lines += _with_options(questions)
    if all(question.proposed for question in questions):
        lines += ["", f"--yes takes the proposed answers{', which give:' if games else '.'}", *map(_line, games[:FEW])]
    return "\n".join(lines)


def _with_options(questions: Sequence[Question]) -> Iterator[str]:
    for question in questions:
        yield f"\n{_in_full(question)}"
        for value, label in question.answers.items():
            flag = f"{question.option} {shlex.quote(value)}"
            if question.key.startswith("column:") and value == "other":
                flag = f"--ignore {shlex.quote(question.key.removeprefix('column:'))}"
            yield f"  {flag:<28}  {label}{' (proposed)' if value == question.proposed else ''}"


def _progress(doing: str, done: int, of: int) -> None:
    """Shows progress, as one line that counts up on a terminal, or as ten lines in a log."""
    steps = 100 if sys.stderr.isatty() else 10
    if of >= MANY and done * steps // of > (done - 1) * steps // of:
        end = "\r" if steps == 100 and done < of else "\n"
        click.echo(f"{doing} {done:,} of {of:,} games{end}", err=True, nl=False)


def _report(plan: Plan, warnings: list[str], family: frozenset[str], *, dry_run: bool, as_json: bool) -> None:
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
    updates = plan.updates
    shown = {at: game for at, game in enumerate(plan.games) if dry_run or at in updates or at not in plan.here}
    if names := dict.fromkeys(name for game in shown.values() for name in game.names.values()):
        click.echo(f"Players: {', '.join(name if name_key(name) in family else f'{name} (new)' for name in names)}")
    for at, game in list(shown.items())[: None if dry_run else FEW]:
        if at in updates:  # the file's totals may not be those that are kept
            click.echo(f"{game.date or 'no date'!s:<10}  {listed(game.names.values())}: {updates[at].words}")
        else:
            click.echo(_line(game))
    if not dry_run and len(shown) > FEW:
        click.echo(f"And {len(shown) - FEW:,} more.")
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
