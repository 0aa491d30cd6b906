from datetime import date
from itertools import pairwise

import pytest
from flask import g
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy.sheet import Paper
from scorekeeper.web.history.charts import LINE_HEIGHT, Series, day_labels, line_chart, short_names, totals_of
from tests.past import OUT, add


@pytest.mark.slow
@given(st.data(), st.integers(1, 40), st.integers(2, 14))
def test_everything_is_inside_the_chart_and_no_two_names_overlap(data, rounds, players):
    totals = st.lists(st.integers(-99_999, 99_999), min_size=rounds, max_size=rounds)
    series = [Series(data.draw(st.text(min_size=1, max_size=40)), data.draw(totals)) for _ in range(players)]
    chart = line_chart([str(number) for number in range(rounds)], series)
    assert all(chart.left < x <= chart.right and 0 < y < chart.height for line in chart.lines for x, y in line.points)
    labels = sorted(line.label_y for line in chart.lines)
    assert labels[0] > 0 and labels[-1] < chart.height
    assert all(lower - upper > LINE_HEIGHT - 0.2 for upper, lower in pairwise(labels))
    assert len({line.style for line in chart.lines}) == min(players, 12)


def test_the_scale_is_in_round_numbers_and_takes_in_zero():
    chart = line_chart(["1", "2"], [Series("Ann", [-35, 210]), Series("Bob", [0, 0])])
    assert [label for _, label in chart.up] == ["−100", "0", "100", "200", "300"]


def test_long_names_that_begin_alike_can_still_be_told_apart():
    assert short_names(["Ann", "Grandmother Jo", "Grandmother Liz", "Christopher"]) == [
        "Ann",
        "G…Jo",
        "G…Liz",
        "Christo…",
    ]


def test_a_line_starts_from_paper_and_covers_only_the_rounds_at_the_table(app, home):
    facts = {"paper": Paper({1: 90, 2: 10}, rounds=1), "2.seats": (1, 2, 3)}
    table = home.table(add(home, "Ann Bob Cy", [OUT, 5], [5, 5, OUT], seated=2, facts=facts))
    with app.app_context():
        g.family = home.family
        chart = totals_of(table)
    assert chart.columns == ["1", "2", "3"]
    assert chart.series == [("Ann", [90, 90, 95], 0), ("Bob", [10, 15, 20], 1), ("Cy", [None, None, 90], 2)]


def test_dates_are_days_within_a_year_and_months_across_years():
    assert day_labels([None, date(2024, 3, 5), date(2024, 11, 20)]) == ["no date", "5 Mar", "20 Nov"]
    assert day_labels([date(2023, 3, 5), date(2024, 11, 20)]) == ["Mar 2023", "Nov 2024"]
