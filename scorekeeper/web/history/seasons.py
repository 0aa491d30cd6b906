"""The standings: of one kind of game or of all, in a year or between two dates."""

from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.db.models import Family
from scorekeeper.store.statistics.pairs import pairs
from scorekeeper.store.statistics.scope import ALL, Scope, kinds_played
from scorekeeper.store.statistics.standings import Standing, ranked
from scorekeeper.store.statistics.standings import standings as find_standings
from scorekeeper.web.badges import badge_of

from . import wording
from .forms import RANKINGS, SeasonForm
from .routes import blueprint
from .statistics import choose

PICTURED = 24  # the most rows in the picture, since a phone limits a picture's height


@blueprint.get("/families/<family:family>/standings")
def standings(family: Family) -> ResponseReturnValue:
    form, kinds = SeasonForm(request.args), list(kinds_played(family.id))
    valid = form.validate()
    offered = [*kinds, ALL] if kinds[1:] or (kinds and request.args.get("kind") == ALL) else kinds
    choice = choose(family, offered, season=(form.since.data, form.until.data) if valid else (None, None))
    chosen = form.rank.data if form.rank.data in RANKINGS else None
    rank = form.rank.data = chosen or ("chance" if choice.scope.preset == ALL else "wins")
    lines = ranked(find_standings(choice.scope, choice.terms), rank)
    page = render_template(
        "history/standings.html",
        family=family,
        choice=choice,
        form=form,
        rank=rank,
        kept={"since": choice.scope.since, "until": choice.scope.until, "rank": chosen},
        lines=lines,
        pairs=pairs(choice.scope, choice.terms),
        picture=lines and _picture(family, choice.scope, lines, rank),
    )
    return page, 200 if valid else 422


def _picture(family: Family, scope: Scope, lines: list[tuple[int, Standing]], rank: str) -> dict[str, Any]:
    """Describe the picture of the standings that static/share.js draws."""
    rows, said = [], []
    for place, line in lines[:PICTURED]:
        figure = wording.ranking_figure(line, rank)
        note = f"{line.wins} of {wording.many(line.games, 'game')} won"
        note += f", {wording.tenths(line.chance)} by chance" if rank == "chance" or scope.preset == ALL else ""
        row = {"name": f"{place}. {line.name}", "figure": figure, "note": note, "gold": place == 1}
        rows.append(row | badge_of(line.player_id)._asdict())
        said.append(f"{place}. {line.name} {figure}")
    about = wording.scope_words(scope)
    by = f"By {RANKINGS[rank].lower()}" + (f": the first {PICTURED} of {len(lines)}" if lines[PICTURED:] else "")
    title = f"{family.name} standings" if family.name else "Standings"
    return {"about": about, "title": title, "line": by, "text": f"{about}. {by}. {', '.join(said)}.", "rows": rows}
