"""Downloads, imports and paper games, as plain forms."""

import base64
import gzip
import io
import json
import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import count

import pytest

from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.store.access.rate_limits import Rate
from scorekeeper.store.families.house_rules import add_house, retire_house
from scorekeeper.web.transfer import limits
from tests.cast import text_of
from tests.transfer.test_importing import bgstats

SHEET = "Crummy Rummy\nRound,Mum,Bob\n1,0,30\n2,25,0\n"


@pytest.fixture
def at(home):
    return f"/families/{home.family.key}"


def archive_of(phone, at):
    with phone.get(f"{at}/archive.json") as reply:
        return json.loads(reply.data)


def carried(page):
    """What the preview's form sends when Import is tapped with nothing changed."""
    names = 'source|key|packed|text-digest|import|say-[^"]*'
    fields = dict(
        re.findall(f'(?:<input(?: type="hidden")?|form="preview") name="({names})" value="([^"]*)"', page.text)
    )
    text = re.search(r"<textarea[^>]*>\r\n(.*?)</textarea>", page.text, re.S)
    return {name: unescape(value) for name, value in (fields | {"text": text[1] if text else ""}).items()}


def test_a_preview_saves_nothing_and_its_import_saves_once(home, at):
    page = home.phone.send(f"{at}/import", {"text": SHEET})
    assert "Mum won with 25 No date Mum 25 · Bob 30" in text_of(page)
    assert archive_of(home.phone, at)["games"] == []
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: home.phone.send(f"{at}/import/preview", carried(page)), range(2)))
    assert [reply.status_code for reply in replies] == [303, 303]
    assert len(archive_of(home.phone, at)["games"]) == 1
    for again in (SHEET, home.phone.get(f"{at}/archive.json").text):
        assert "has all of this already" in text_of(home.phone.send(f"{at}/import", {"text": again}))


def test_a_change_is_shown_before_it_is_saved(home, at):
    home.start(names=["Ann", "Bob"])
    page = home.phone.send(f"{at}/import", {"text": SHEET})
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"say-name:mum": "Ann"})
    assert "with your changes" in text_of(page)
    assert len(archive_of(home.phone, at)["games"]) == 1
    home.phone.send(f"{at}/import/preview", carried(page))
    assert [player["name"] for player in archive_of(home.phone, at)["players"]] == ["Ann", "Bob"]
    # The same file is known again without its names being matched again.
    assert "has all of this already" in text_of(home.phone.send(f"{at}/import", {"text": SHEET}))


def test_a_column_is_changed_and_a_row_left_out_in_the_preview(home, at):
    page = home.phone.send(f"{at}/import", {"text": "Gin\nRound,Ann,Bob,Out\n1,0,30,\n2,25,0,\n3,0,?,\n"})
    assert page.status_code == 422
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"say-row:5": "out", "say-column:round": "game"})
    assert "That makes 2 games" in text_of(page)


def test_nothing_is_saved_until_each_question_is_answered_by_its_button(home, at):
    page = home.phone.send(f"{at}/import", {"text": "Date,Ann,Bob,Turns\n3/4/2021,110,95,14\n"})
    for asked, answer in (
        ("Which game was it?", {"say-rules": "crummy"}),
        ("Answer 2 questions to save", {"say-column:turns": "other"}),
        ("3 April 2021 4 March 2021", {"say-dates": "mdy"}),
    ):
        assert (asked in text_of(page), 'name="import"' in page.text) == (True, False)
        page = home.phone.send(f"{at}/import/preview", carried(page) | answer)
    assert "Bob won with 95 4 Mar 2021" in text_of(page)
    unanswered = {name: value for name, value in carried(page).items() if name != "say-dates"}
    assert home.phone.send(f"{at}/import/preview", unanswered).status_code == 200
    assert "Which game was it?" in home.phone.send(f"{at}/import/preview", carried(page) | {"afresh": "yes"}).text
    assert archive_of(home.phone, at)["games"] == []
    assert home.phone.send(f"{at}/import/preview", carried(page)).status_code == 303


def test_a_clash_between_copies_is_asked_with_both_values(home, at):
    game = home.start(names=["Ann", "Bob"])
    home.play(game, ["out", 30])
    archive = archive_of(home.phone, at)
    archive["games"][0]["log"].append({"set": {"1.hand.2": {"held": 45}}, "at": 2_000_000_000})
    home.enter(game, {"1.hand.2": {"held": 35}})
    page = home.phone.send(f"{at}/import", {"text": json.dumps(archive)})
    buttons = dict(re.findall(r'name="say-clash-\w+" value="(\w+)"><span>(.*?)<', page.text))
    assert ("35" in buttons["mine"], "45" in buttons["theirs"], 'name="import"' in page.text) == (True, True, False)
    page = home.phone.send(
        f"{at}/import/preview", carried(page) | {re.search(r"say-clash-\w+", page.text)[0]: "theirs"}
    )
    assert home.phone.send(f"{at}/import/preview", carried(page)).status_code == 303
    assert "45" in text_of(home.phone.get(f"/games/{game.key}/story"))


def test_a_smudge_is_named_and_the_sheet_comes_back_to_be_mended(home, at):
    page = home.phone.send(f"{at}/import", {"file": (io.BytesIO(SHEET.replace("25", "2?").encode()), "old.csv")})
    assert (page.status_code, carried(page)["text"]) == (422, SHEET.replace("25", "2?"))
    assert "Row 4: Mum’s “2?” is not a score" in text_of(page)


def test_names_and_file_names_stay_text(home, at):
    page = home.phone.send(f"{at}/import", {"file": (io.BytesIO(b'Gin\n<i>x,"""><i>y"\n1,2\n'), "<i>.csv")})
    assert ("That makes 1 game" in page.text, "<i>" in page.text) == (True, False)
    home.phone.send(f"{at}/import/preview", carried(page))
    assert "&lt;i&gt;.csv" in home.phone.get(f"{at}/transfer").text


def test_a_visitor_with_no_family_brings_an_archive(home, at, stranger):
    home.play(home.start(), ["out", "K 5", 10, 40])
    archive = archive_of(home.phone, at)
    page = stranger.send("/import", {"file": (io.BytesIO(json.dumps(archive).encode()), "lake.json")})
    assert 'value="Lake house"' in page.text
    theirs = stranger.send("/import/preview", carried(page)).location.removesuffix("/transfer")
    assert theirs != at
    assert archive_of(stranger, theirs) == archive


def test_a_first_import_tapped_twice_makes_one_family(stranger):
    forms = [carried(stranger.send("/import", {"text": SHEET})) for _ in range(2)]
    first, again, another = (stranger.send("/import/preview", forms[at]).location for at in (0, 0, 1))
    assert first == again != another


def test_a_first_import_reached_again_with_back_makes_one_family(stranger):
    [key] = re.findall(r'name="key" value="(\w+)"', stranger.get("/import").text)
    previews = (stranger.send("/import", {"text": SHEET, "key": key}) for _ in range(2))
    first, again = (stranger.send("/import/preview", carried(page)).location for page in previews)
    assert first == again


def test_pasted_imports_are_told_apart(home, at):
    for sheet in (SHEET, SHEET + "3,5,5\n", "Gin\nDate,Cy,Dee\n2021-03-04,1,2\n"):
        home.phone.send(f"{at}/import/preview", carried(home.phone.send(f"{at}/import", {"text": sheet})))
    names = re.findall("<b>(Pasted.*?)</b>", home.phone.get(f"{at}/transfer").text)
    assert names == ["Pasted: Cy, Dee, 4 Mar 2021", "Pasted: Mum, Bob (2)", "Pasted: Mum, Bob"]


def test_the_game_of_a_bg_stats_export_is_chosen_in_the_preview(home, at):
    page = home.phone.send(f"{at}/import", {"text": bgstats((["88", "143"], {}))})
    assert "Rummy (1 play) Chess (1 play)" in text_of(page).replace(")C", ") C")
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"say-played": "Rummy", "say-rules": "crummy"})
    assert "Ann 88 · Bob 143" in text_of(page)
    assert home.phone.send(f"{at}/import/preview", carried(page)).status_code == 303


def test_the_spreadsheet_is_sent_compressed(home, at):
    paper(home, at, {row: ["0", "30", "15"] for row in range(7)})
    with home.phone.get(f"{at}/scores.csv", headers={"Accept-Encoding": "gzip"}) as reply:
        assert b"Total,Bob,210" in gzip.decompress(reply.data)


def test_an_import_is_undone_only_by_its_own_family(home, at, neighbours):
    home.phone.send(f"{at}/import/preview", carried(home.phone.send(f"{at}/import", {"text": SHEET})))
    undo = re.search(r'href="([^"]*/undo)"', home.phone.get(f"{at}/transfer").text)[1]
    assert neighbours.phone.send(undo).status_code == 404
    neighbours.phone.send(undo.replace(home.family.key, neighbours.family.key))
    assert "takes out the 1 game" in text_of(home.phone.get(undo))
    assert "Took out 1 game" in text_of(home.phone.send(undo, follow_redirects=True))
    assert home.phone.get(undo).location == f"{at}/transfer"  # as on going Back
    assert archive_of(home.phone, at)["games"] == []


@pytest.mark.parametrize("path", ["transfer", "archive.json", "scores.csv", "import", "paper"])
def test_guests_and_strangers_get_nothing(home, at, stranger, path):
    assert [phone.get(f"{at}/{path}").status_code for phone in (stranger, home.guest(home.start()))] == [404, 404]


def test_a_download_is_named_for_the_family_and_never_cached(home, at):
    with home.phone.get(f"{at}/scores.csv") as reply:
        assert re.fullmatch(
            r"attachment; filename=Lake-house-rummy-[\d-]{10}\.csv", reply.headers["Content-Disposition"]
        )
        assert (reply.headers["Cache-Control"], reply.mimetype) == ("no-store", "text/csv")


def test_over_20_mb_is_refused_unread_and_a_long_sheet_under_it_is_read(home, at):
    reply = home.phone.post(
        f"{at}/import", input_stream=io.BytesIO(), environ_overrides={"CONTENT_LENGTH": str(21 << 20)}
    )
    assert (reply.status_code, "over 20 MB" in reply.text) == (413, True)
    packed = base64.urlsafe_b64encode(zlib.compress(bytes(21 << 20))).decode()
    assert home.phone.send(f"{at}/import/preview", {"packed": packed}).status_code == 413
    page = home.phone.send(f"{at}/import", {"text": SHEET + " " * 600_000})
    assert home.phone.send(f"{at}/import/preview", carried(page)).status_code == 303


def test_an_upload_of_too_many_games_is_refused_before_they_are_scored(home, at, monkeypatch):
    monkeypatch.setattr("scorekeeper.transfer.reading.MOST_GAMES", 1)
    page = home.phone.send(f"{at}/import", {"text": SHEET + SHEET})
    assert (page.status_code, "Split the sheet" in page.text) == (422, True)


@pytest.mark.parametrize(("seconds_each", "allowed"), [(0, 6), (2, 2)])
def test_an_address_may_send_only_so_many_files_and_fewer_slow_ones(stranger, monkeypatch, seconds_each, allowed):
    monkeypatch.setattr(limits, "IMPORTS", limits.IMPORTS._replace(per_address=Rate(6, 600)))
    monkeypatch.setattr(limits, "monotonic", count(0, seconds_each).__next__)
    assert {stranger.send("/import", {"text": SHEET}).status_code for _ in range(allowed)} == {200}
    for url in ("/import", "/import/preview"):
        page = stranger.send(url, {"text": SHEET})
        assert (page.status_code, "Try again in 10 minutes" in page.text, SHEET in page.text) == (429, True, True)
    assert stranger.send("/import", {"text": SHEET}, environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 200


def paper(home, at, cells, **fields):
    form = {"rules": "crummy", "players": "Ann, Bob, Cy", "kind": "rounds", "step": "save", "key": "one"}
    cells = {f"cell-{row}-{seat}": text for row, texts in cells.items() for seat, text in enumerate(texts)}
    return home.phone.send(f"{at}/paper", form | cells | fields, follow_redirects=True)


def test_a_paper_grid_is_saved_with_its_date_and_note(home, at):
    page = paper(home, at, {0: ["", "30", "15"], 2: ["10+15", "-", "45"]}, date="1987-12-25", note="At the lake")
    assert "Saved. Ann won with 25" in text_of(page)
    assert re.search(r"25\.\s+<a", page.text)
    [game] = archive_of(home.phone, at)["games"]
    assert (game["date"], game["note"]) == ("1987-12-25", "At the lake")
    assert [game["log"][0]["set"][slot] for slot in ("1.hand.1", "2.hand.2")] == [{"score": 0}] * 2


@pytest.mark.parametrize(
    ("players", "row"),
    [("Ann, Cy", ["0", "15"]), ("Cy, Dee, Rob, Ann", ["15", "30", "", "0"]), ("Ann, Cy, Dee", ["0", "15", ""])],
)
def test_scores_stay_with_their_names_when_the_players_change(home, at, players, row):
    was = "Ann\nBob\nCy"
    assert f'"was" value="{was}"' in paper(home, at, {}, step="back", was=was).text
    page = paper(home, at, {0: ["0", "30", "15"]}, step="", was=was, players=players)
    assert re.findall(r'"cell-0-\d" value="(.*?)"', page.text) == row


def test_a_grid_may_hold_running_totals(home, at):
    assert "Bob won with 30" in text_of(paper(home, at, {0: ["0", "30", "15"], 1: ["35", "30", "60"]}, running="y"))


def test_a_gin_game_has_a_row_for_its_bonuses(home, at):
    assert "cell-bonus" not in paper(home, at, {}, step="").text
    cells = {0: ["60", ""], 1: ["", "12"], 2: ["45", ""], "bonus": ["100+50", "25"]}
    assert "Ann won with 255" in text_of(paper(home, at, cells, rules="gin", players="Ann, Bob"))


def test_final_totals_sent_twice_are_one_game_and_typed_twice_are_two(home, at):
    for key in ("one", "one", "two"):
        page = paper(home, at, {"total": ["−20", "510", "510"]}, kind="final", rules="500", key=key)
    assert "Bob and Cy won with 510" in text_of(page)
    assert len(archive_of(home.phone, at)["games"]) == 2


@pytest.mark.parametrize(
    ("cells", "fields", "message"),
    [
        (["77", "5?", "0"], {}, "Bob’s “5?” in round 1 is not a score"),
        (["77", "5", ""], {}, "Cy has no score yet"),
        (["77", "5", "0"], {"date": "someday"}, "Write the date like"),
        (["77", "5", "0"], {"date": "2187-12-25"}, "That day hasn’t come yet"),
        (["77", "5", "0"], {"players": "Ann, ann"}, "same name"),
        (["77", "5", "0"], {"players": "Ann"}, "Give 2 to 12 names"),
    ],
)
def test_a_mistake_in_a_paper_game_is_named_and_nothing_typed_is_lost(home, at, cells, fields, message):
    page = paper(home, at, {0: cells}, **fields)
    assert (page.status_code, message in text_of(page), 'value="77"' in page.text) == (422, True, True)
    assert archive_of(home.phone, at)["games"] == []


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann, Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Ann, Bob, and Cy", ["Ann", "Bob", "Cy"]),
        ("Ann & Bob", ["Ann", "Bob"]),
        ("Ann and Bob, Cy and Dee", ["Ann", "Cy", "Bob", "Dee"]),  # two sides
        ("Ann & Bob and Cy & Dee", ["Ann", "Cy", "Bob", "Dee"]),
        ("Ann and Bob vs. Cy and Dee", ["Ann", "Cy", "Bob", "Dee"]),
        ("Cy\r\nAnn and Bob", ["Cy", "Ann and Bob"]),
    ],
)
def test_players_may_be_listed_as_they_are_spoken(home, at, typed, names):
    paper(home, at, {0: ["5"] * len(names)}, players=typed, date="25 Dec 1987")
    [game] = archive_of(home.phone, at)["games"]
    assert (list(game["seats"].values()), game["date"]) == (names, "1987-12-25")


def test_the_largest_grid_can_be_saved(home, at):
    players = ", ".join(f"Player {letter}" for letter in "ABCDEFGHIJKL")
    page = paper(home, at, dict.fromkeys(range(200), ["105"] * 12), players=players, rows=200)
    assert "won with 21000" in text_of(page).replace(",", "")


def test_a_paper_game_is_not_saved_as_another_game_once_its_rules_are_retired(home, at):
    with home.app.app_context():
        house = add_house(home.family.id, read_rules({"preset": "500", "name": "Our 500"}))
        retire_house(house.id)
    page = paper(home, at, {0: ["510", "100", "20"]}, rules=f"house-{house.id}")
    assert page.status_code == 422 and "no longer offered" in text_of(page)
    assert 'name="cell-0-0" value="510"' in page.text
    assert archive_of(home.phone, at)["games"] == []


def test_a_paper_game_of_bare_scores_can_be_won_by_the_lowest(home, at):
    assert "Just keep score, lowest wins" in home.phone.get(f"{at}/paper").text
    page = paper(home, at, {0: ["5", "-10", "7"]}, rules="plain-lowest_score")
    assert "Bob won with −10" in text_of(page)
    assert page.text.count("Just keep score, lowest wins") == 1
    home.start()
    paper(home, at, {0: ["5", "-10", "7"]}, rules="plain-lowest_score")  # sent twice
    assert len(archive_of(home.phone, at)["games"]) == 2


@pytest.mark.parametrize(
    ("rules", "first", "said"),
    [("phase-10", "Bob", "Bob won with 60"), ("phase-10", "", "Ann won with 50"), ("crummy", "Bob", "Ann won with 50")],
)
def test_a_race_on_paper_is_won_by_whoever_finished_first(home, at, rules, first, said):
    assert ("Who finished first?" in paper(home, at, {}, rules=rules, step="").text) == (rules == "phase-10")
    assert said in text_of(paper(home, at, {0: ["50", "60", "70"]}, rules=rules, first=first))


@pytest.mark.parametrize(("row", "doubted"), [(["0", "10", "20"], True), (["30", "-10", "-20"], False)])
def test_zero_sum_scores_with_no_minus_are_doubted(home, at, row, doubted):
    assert ("Are minus signs missing?" in text_of(paper(home, at, {0: row}, rules="rummikub"))) == doubted


def test_an_archive_under_other_text_is_known_for_what_it_is(home, at):
    page = home.phone.send(f"{at}/import", {"text": f"Here it is!\n\n{json.dumps(archive_of(home.phone, at))}"})
    assert "an archive with other text above it" in text_of(page)


def test_a_remark_that_changes_a_score_is_refused_until_it_is_written_as_one(home, at):
    page = home.phone.send(f"{at}/import", {"text": SHEET + "Add 75 to Mum\n"})
    assert "Does “Add 75 to Mum” change a score?" in text_of(page)
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"say-words": "points"})
    assert "Write its points as scores" in text_of(page)
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"text": SHEET + "Penalty,75,\n"})
    assert "Bob won with 30" in text_of(page)


@pytest.mark.parametrize(
    ("sheet", "key", "answer"),
    [
        (SHEET + "Add 75 to Mum\n", "words", "points"),
        ("Crummy Rummy\nPlayer,Score,Total\nMum,95,90\nBob,140,140\n", "total-column", "written"),
        ("Hollywood Gin\nGame,Mum,Bob\n1,120,60\n2,80,110\n3,105,30\n", "at-once", "one"),
    ],
)
def test_an_answer_that_only_refuses_the_sheet_is_asked_again(home, at, sheet, key, answer):
    page = home.phone.send(f"{at}/import", {"text": sheet})
    page = home.phone.send(f"{at}/import/preview", carried(page) | {f"say-{key}": answer})
    assert (page.status_code, "Back to the question" in page.text) == (422, True)
    assert f'name="say-{key}" value="{answer}"><span>' in home.phone.send(f"{at}/import/preview", carried(page)).text


def test_a_harmless_remark_is_not_refused_for_one_that_was_left_out(home, at):
    page = home.phone.send(f"{at}/import", {"text": SHEET + "Add 75 to Mum\nBob is 80 today\n"})
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"say-words": "points"})
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"say-row:5": "out"})
    assert "Does “Bob is 80 today” change a score?" in text_of(page)


def test_a_list_that_may_be_the_standings_and_names_no_game_can_be_imported(home, at):
    page = home.phone.send(f"{at}/import", {"text": "Name,Games,Points\nMum,4,180\nBob,4,95\n"})
    for asked, answer in (("Which game was it?", {"say-rules": "crummy"}), ("Is this a game?", {"say-list": "yes"})):
        assert asked in text_of(page)
        page = home.phone.send(f"{at}/import/preview", carried(page) | answer)
    assert "Bob won with 95" in text_of(page)


def test_deleting_a_row_that_was_left_out_does_not_leave_out_the_next(home, at):
    sheet = "Crummy Rummy\nMum,Bob\n0,30\n2?,0\n45,0\n"
    page = home.phone.send(f"{at}/import", {"text": sheet})
    form = carried(page) | {"say-row:4": "out"}
    page = home.phone.send(f"{at}/import/preview", form | {"text": sheet.replace("2?,0\n", "")})
    assert "Bob won with 30" in text_of(page)
    assert "rows that you left out are back in" in text_of(page)
    page = home.phone.send(f"{at}/import/preview", form | {"text": sheet.replace("\n", "\r\n")})
    assert "Mum 45 · Bob 30" in text_of(page)


def test_adding_one_line_and_deleting_another_does_not_leave_out_the_wrong_row(home, at):
    sheet = "Crummy Rummy\nMum,Bob\n0,30\n2?,0\n45,0\n"
    form = carried(home.phone.send(f"{at}/import", {"text": sheet})) | {"say-row:4": "out"}
    page = home.phone.send(f"{at}/import/preview", form | {"text": sheet.replace("2?,0\n", "") + "0,10\n"})
    assert "Mum 45 · Bob 40" in text_of(page)
    assert "rows that you left out are back in" in text_of(page)


def test_a_winner_does_not_pass_to_the_next_game_when_a_row_is_deleted(home, at):
    first, sheet = "2021-03-04,110,220\n", "Phase 10\nDate,Mum,Bob\n2021-03-04,110,220\n2021-03-05,95,150\n"
    page = home.phone.send(f"{at}/import", {"text": sheet})
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"say-race:row 3": "Bob"})
    page = home.phone.send(f"{at}/import/preview", carried(page) | {"text": sheet.replace(first, "")})
    assert "Who won?" in text_of(page)
