"""The sheet's rows as HTML. They are most of the page, and a template is slow over them."""

from html import escape

from markupsafe import Markup

from scorekeeper.store.games.tables import Table

from .grid import Box, goal_words, grid_lines, total_boxes


def sheet_rows(table: Table, hand_url: str | None, running: bool, under_current: Markup) -> Markup:
    """With `hand_url`, each cell opens its hand."""
    seats, url, html = table.sheet.seats, escape(hand_url or ""), []
    for line in grid_lines(table, running=running):
        number = f' data-round="{line.round}"' if line.round else ""
        html.append(f'<tr class="{line.style}"{number}><th scope="row">{escape(line.label)}{_small(line.small)}</th>')
        if line.across:
            html.append(f'<td colspan="{len(seats)}">{_small(line.across)}</td>')
        link = url and f"{url}?round={line.round}&amp;seat="
        html += [_cell(box, link and f"{link}{seat}") for seat, box in zip(seats, line.boxes, strict=False)]
        html.append(f"</tr>{under_current if line.style == 'now' else ''}")
    return Markup("".join(html))


def totals_row(table: Table) -> Markup:
    cells = "".join(_cell(box, "") for box in total_boxes(table))
    return Markup(f'<tr><th scope="row">{escape(goal_words(table))}</th>{cells}</tr>')


def _cell(box: Box, link: str) -> str:
    text, small, style, opens = box
    inside = escape(text) + _small(small) if text or small else '<i class="unseen">blank</i>' if opens else ""
    if "corrected" in style:
        inside += '<i class="unseen">corrected</i>'
    if opens and link:
        inside = f'<a href="{link}">{inside}</a>'
    return f'<td class="{style}">{inside}</td>' if style else f"<td>{inside}</td>"


def _small(text: str) -> str:
    return f"<small>{escape(text)}</small>" if text else ""
