"""The archive and the spreadsheet, out and back in."""

import csv
import errno
import io
import json
from random import Random

import pytest

from scorekeeper.rummy.log.actions import CountHand, FromPaper, Undo
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import Hand, Paper
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, Player, Seat
from scorekeeper.store.families.family import all_families
from scorekeeper.store.families.house_rules import add_house, houses, retire_house
from scorekeeper.store.families.players import players_named
from scorekeeper.store.games.rule_changes import adopt
from scorekeeper.store.games.tables import open_table

HOME, COPY = ("--family", "Lake house"), ("--family", "Copy")
CABIN = {"preset": "crummy", "name": "Cabin rules", "values": {"joker": 50}}
ODD_NAMES = ["=1+1", "Total", "'@Zoë", 'O"Neil, Jr', "-", "42"]


@pytest.fixture
def history(home, run):
    """A little of everything that a family's history can hold."""
    with home.app.app_context():
        house = add_house(home.family.id, read_rules(CABIN))
        [eve, retired] = (player.id for player in players_named(home.family.id, ["Eve", "Old Tom"]))
    cabin = home.start(CABIN, ["Ann", "Bob"], house_rules_id=house.id)
    home.play(cabin, ["out", "joker K"], [10, "out"])
    home.enter(cabin, {"2.adjustments.2": [{"points": 25, "reason": "misdeal"}], "ending": "stopped"})

    # Ann reaches 100 first and wins, though Bob's box bonuses put him ahead.
    gin = home.start({"preset": "gin", "name": "Our gin", "gin": {"game_bonus": 0}}, ["Ann", "Bob"])
    for number, (out, held) in enumerate([(2, 31), (2, 31), (2, 31), (1, 101)], 1):
        home.enter(
            gin, {f"{number}.out": out, f"{number}.hand.{out}": {"held": 1}, f"{number}.hand.{3 - out}": {"held": held}}
        )

    odd = home.start(names=ODD_NAMES)
    home.act(odd, FromPaper(Paper({1: 40})))
    home.play(odd, ["out", 5, 10, 15, 20, 25])
    home.enter(odd, {"ending": "stopped"})

    late, deleted, under_way = (home.start(names=["Ann", name]) for name in ("Cy", "Dee", "Bob"))
    home.play(late, ["out", 30])
    with home.app.app_context():
        db.session.add(Seat(game_id=late.id, number=3, player_id=eve))
        db.session.get(Player, retired).retired = True
        db.session.get(Game, deleted.id).deleted = True
        db.session.get(Game, cabin.id).note = "=Christmas; at the lake"
        db.session.commit()
    home.enter(late, {"2.seats": [1, 2, 3]})
    home.play(late, [50, 5, "out"])
    home.enter(late, {"ending": "stopped"})

    slip = home.enter(under_way, {"1.hand.1": {"held": "K"}}).log.entries[-1]
    home.act(under_way, Undo(slip.key))
    with home.app.app_context():
        adopt(db.session.get(Game, under_way.id), read_rules(CABIN))
    home.play(under_way, ["out", "joker"])
    run("import", "-", *HOME, "--rules", "crummy", given="Game,Ann,Bob\n1,10,20\n")
    return home


def tables(app, name):
    """All that the store holds of each game, less its ids."""
    ids = {"id", "key", "family_id", "game_id", "player_id", "house_rules_id", "import_id", "fingerprint"}

    def columns(row):
        names = {column.name for column in row.__table__.c} - ids - {"version", "scored_at"}
        return {name: getattr(row, name) for name in names}

    with app.app_context():
        [family] = (family for family in all_families() if family.name == name)
        games = db.select(Game).filter_by(family_id=family.id).order_by(Game.started_at, Game.id)
        return [
            {
                "game": columns(table.game),
                "seats": [columns(seat) for seat in db.session.scalars(seats.order_by(Seat.number))],
                "table": (
                    table.names,
                    table.rules,
                    table.sheet,
                    len([*table.log.undoable()]),
                    [*filter(table.log.is_corrected, table.log.facts)],
                ),
                "house": [house.rules for house in houses(family.id) if house.id == table.game.house_rules_id],
            }
            for table in map(open_table, db.session.scalars(games).all())
            for seats in [db.select(Seat).filter_by(game_id=table.game.id)]
        ]


def results(app, name):
    return [
        (
            game["game"]["played_on"],
            game["game"]["preset"],
            game["game"]["note"],
            len(sheet.done),
            {names[seat]: total for seat, total in sheet.final.items()},
            [names[seat] for seat in sheet.winners],
        )
        for game in tables(app, name)
        for names, _, sheet, *_ in [game["table"]]
        if sheet.winners and not game["game"]["deleted"]
    ]


def test_an_archive_gives_back_the_same_games_cards_rules_and_results(run, history):
    archive = run("export", *HOME).stdout_bytes
    run("import", "-", *COPY, given=archive)
    assert len(tables(history.app, "Copy")) == 7
    assert tables(history.app, "Copy") == tables(history.app, "Lake house")
    assert run("export", *COPY).stdout_bytes == archive.replace(b'"Lake house"', b'"Copy"')
    assert run("export", *COPY, "--format", "csv").stdout == run("export", *HOME, "--format", "csv").stdout
    assert [each["name"] for each in json.loads(archive)["players"] if each.get("retired")] == ["Old Tom"]


def test_an_archive_holds_no_secret_phone_or_key(run, history):
    archive = run("export", *HOME).stdout
    with history.app.app_context():
        keys = db.session.scalars(db.select(Game.key)).all()
    for secret in (history.family.link, history.family.key, history.phone.id, history.phone.cookie, *keys):
        assert secret not in archive


@pytest.mark.parametrize("form", ["json", "csv"])
def test_a_familys_own_export_adds_nothing_to_it(run, history, form):
    before = run("export", *HOME).stdout_bytes
    assert (
        "Imported 0 games"
        in run("import", "-", *HOME, given=run("export", *HOME, "--format", form).stdout_bytes).stdout
    )
    assert run("export", *HOME).stdout_bytes == before


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_old_archive_leaves_alone_a_game_that_has_moved_on(run, home, version):
    game = home.start()
    archive = run("export", *HOME).stdout_bytes.replace(b'"version":3', b'"version":%d' % version)
    home.play(game, ["out", 5, 10, 15])
    result = run("import", "-", *HOME, given=archive)
    assert ("Imported 0 games" in result.stdout, "differ" in result.stderr) == (True, version == 1)
    assert home.table(game).sheet.totals == {1: 0, 2: 5, 3: 10, 4: 15}


def test_undoing_an_archive_takes_out_its_players_and_house_rules(run, history):
    run("import", "-", *COPY, given=run("export", *HOME).stdout_bytes)
    run("import", "--undo", *COPY)
    left = json.loads(run("export", *COPY).stdout)
    assert [left[part] for part in ("games", "players", "house_rules", "rules")] == [[]] * 4


def test_the_spreadsheet_imports_back_to_the_same_results(run, history):
    run("import", "-", *COPY, given=run("export", *HOME, "--format", "csv").stdout_bytes)
    ours = results(history.app, "Lake house")
    assert ({"Ann": 125, "Bob": 165}, ["Ann"]) in [game[-2:] for game in ours]
    assert results(history.app, "Copy") == ours


@pytest.mark.parametrize("form", ["json", "csv"])
def test_hollywood_comes_back_with_its_totals_and_its_winner(run, home, form):
    """In the second game, Bob has more points, and Ann wins by her bonuses."""
    for hands in ([(1, 61), (2, 21), (1, 51), (1, 61), (1, 61)], [(2, 51), (2, 50), (1, 51), (1, 51), (2, 4)]):
        game = home.start("hollywood", ["Ann", "Bob"])
        for number, (out, held) in enumerate(hands, 1):
            counted = {f"{number}.hand.{out}": {"held": 1}, f"{number}.hand.{3 - out}": {"held": held}}
            home.enter(game, {f"{number}.out": out, **counted})
        home.enter(game, {"ending": "stopped"})
    run("import", "-", *COPY, given=run("export", *HOME, "--format", form).stdout_bytes)
    ours = results(home.app, "Lake house")
    assert [game[-2:] for game in ours] == [({"Ann": 990, "Bob": 45}, ["Ann"]), ({"Ann": 300, "Bob": 204}, ["Ann"])]
    assert results(home.app, "Copy") == ours


def knock(home, game, number, out, points):
    counted = {f"{number}.hand.{out}": {"held": 1}, f"{number}.hand.{3 - out}": {"held": points + 1}}
    return home.enter(game, {f"{number}.out": out, **counted}).sheet


def only_game_of(home):
    with home.app.app_context():
        return db.session.scalars(db.select(Game).filter_by(family_id=home.family.id)).one()


@pytest.mark.parametrize("seed", range(8))
def test_a_hand_corrected_in_hollywood_from_a_spreadsheet_counts_as_at_the_table(run, home, neighbours, seed):
    luck, game = Random(seed), home.start("hollywood", ["Ann", "Bob"])
    outs = {number: luck.randint(1, 2) for number in range(1, 7)}
    for number, out in outs.items():
        knock(home, game, number, out, luck.randint(5, 30 if number > 3 else 40))
    if seed % 2:
        home.enter(game, {"6.adjustments.1": [{"points": -5, "reason": "misdeal"}]})
    home.enter(game, {"ending": "stopped"})
    run("import", "-", "--family", "Next door", given=run("export", *HOME, "--format", "csv").stdout_bytes)

    number, points = luck.randint(1, 6), luck.randint(1, 70)
    ours = knock(home, game, number, outs[number], points)
    theirs = neighbours.act(only_game_of(neighbours), CountHand(number, outs[number], Hand(score=points))).sheet
    assert (theirs.final, theirs.winners, theirs.games) == (ours.final, ours.winners, ours.games)


def test_hollywood_that_its_hands_do_not_explain_keeps_its_totals_from_a_spreadsheet(run, home):
    game = home.start("hollywood", ["Ann", "Bob"], target=50)
    for number in range(1, 4):
        knock(home, game, number, 1, 60)
    run("import", "-", *COPY, given=run("export", *HOME, "--format", "csv").stdout_bytes)
    assert results(home.app, "Copy") == results(home.app, "Lake house")


def test_an_older_spreadsheet_is_asked_about_when_a_correction_has_moved_both_totals(run, home):
    game = home.start("hollywood", ["Ann", "Bob"], stake=1)
    for number, (out, held) in enumerate([(1, 61), (2, 21), (2, 51), (1, 41), (2, 31)], 1):
        counted = {f"{number}.hand.{out}": {"held": 1}, f"{number}.hand.{3 - out}": {"held": held}}
        home.enter(game, {f"{number}.out": out, **counted})
    home.enter(game, {"ending": "stopped"})
    older, [before] = run("export", *HOME, "--format", "csv").stdout_bytes, results(home.app, "Lake house")
    home.enter(game, {"4.hand.2": {"held": 11}})
    [after] = results(home.app, "Lake house")
    assert not before[-2].items() & after[-2].items()
    assert "a game like this one" in run("import", "-", *HOME, given=older, fails=True).stderr
    assert "Ann and Bob: No score changes." in run("import", "-", *HOME, "--clash", "mine", given=older).stdout
    run("import", "-", *HOME, given=older)
    assert results(home.app, "Lake house") == [after]


def spreadsheet_of_two_games(run, home):
    for rounds in ([["out", 5], [30, "out"]], [["out", 20], [10, "out"]]):
        game = home.start(names=["Ann", "Bob"])
        home.play(game, *rounds)
        home.enter(game, {"2.adjustments.1": [{"points": 5, "reason": "misdeal"}], "ending": "stopped"})
    return run("export", *HOME, "--format", "csv").stdout.splitlines()


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("column", ["Round", "Player", "Score", "Result"])
def test_a_spreadsheet_that_was_sorted_comes_back_whole(run, home, column, reverse):
    heading, *rows = spreadsheet_of_two_games(run, home)
    rows.sort(key=lambda row: row.split(",")[heading.split(",").index(column)], reverse=reverse)
    games = json.loads(run("import", "-", *COPY, "--json", given="\n".join([heading, *rows])).stdout)["games"]
    assert sorted((game["rounds"], sorted(game["totals"].items()), game["winners"]) for game in games) == [
        (2, [("Ann", 15), ("Bob", 20)], ["Ann"]),
        (2, [("Ann", 35), ("Bob", 5)], ["Bob"]),
    ]


def test_a_spreadsheet_that_was_cut_short_is_asked_about(run, home):
    sheet = "\n".join(spreadsheet_of_two_games(run, home)[:-4])
    assert "Row 10. It has no “Total” rows" in run("import", "-", *COPY, given=sheet, fails=True).stderr
    assert "Imported 1 game" in run("import", "-", *COPY, "--yes", given=sheet).stdout


def test_a_score_that_was_changed_in_the_spreadsheet_puts_its_winner_in_doubt(run, home):
    sheet = "\n".join(spreadsheet_of_two_games(run, home)).replace("Bob,5,,", "Bob,50,,")
    said = run("import", "-", *COPY, "--answer", "totals", "sum", given=sheet, fails=True).stderr
    assert "The winner is written as Bob, but Ann has the lowest total." in said


@pytest.mark.parametrize("names", [["1", "2"], ["Kings", "Aces"], ["Game 2", "25 Dec 2019"], ["away", "Max"]], ids=str)
def test_names_that_look_like_something_else_come_back_from_the_spreadsheet(run, home, names):
    game = home.start(names=names)
    home.play(game, ["out", 5], [10, "out"])
    home.enter(game, {"ending": "stopped"})
    run("import", "-", *COPY, given=run("export", *HOME, "--format", "csv").stdout_bytes)
    assert [game[-2] for game in results(home.app, "Copy")] == [dict(zip(names, (10, 5), strict=True))]


@pytest.mark.parametrize("sides", [None, 2])
@pytest.mark.parametrize(
    "names", [["Mum & Dad", "Jo & Al", "Cy & Di", "Ed & Flo"], ["A/B", "Cy and Di", "Christopher " * 3 + "C", "M" * 40]]
)
def test_names_that_hold_a_joint_come_back_from_the_spreadsheet_as_they_were(run, home, names, sides):
    game = home.start("canasta", names, sides=sides)
    seats = [5, 6] if sides else [1, 2, 3, 4]
    hands = {f"1.hand.{seat}": {"held": 5 * seat, "melded": 100 * seat} for seat in seats}
    home.enter(game, {"1.out": 0, **hands, "ending": "stopped"})
    file = run("export", *HOME, "--format", "csv").stdout_bytes
    assert "Imported 0 games" in run("import", "-", *HOME, given=file).stdout
    assert run("import", "-", *COPY, given=file).stderr == ""
    [copy] = json.loads(run("export", *COPY).stdout)["games"]
    assert (list(copy["seats"].values()), results(home.app, "Copy")) == (names, results(home.app, "Lake house"))


def test_a_full_disk_leaves_the_earlier_export_whole(run, home, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder := tmp_path / "copies").mkdir()
    (file := folder / "ours.json").write_text("earlier")
    monkeypatch.setattr("scorekeeper.cli.transfer.os.fsync", full_disk)
    assert "No space left" in run("export", *HOME, "--output", file, fails=True).stderr
    assert (file.read_text(), list(folder.iterdir())) == ("earlier", [file])


MISHAPS = [
    {"2.seats": [2, 3], "2.out": 2, "2.hand.3": {"held": 9}},
    {"2.course": "skipped", "3.out": 2, "3.hand.1": {"held": 5}, "3.hand.3": {"sat_out": True}},
    {"2.course": "struck", "3.out": 0, **{f"3.hand.{seat}": {"held": 5} for seat in (1, 2, 3)}},
    {"2.out": 2, "2.hand.1": {"held": 50}},
]


@pytest.mark.parametrize("rules", ["crummy", "basic", "twelve-step"])
def test_leavers_skipped_rounds_stalemates_and_half_rounds_come_back_from_both_files(run, home, rules):
    with home.app.app_context():
        retire_house(add_house(home.family.id, read_rules(CABIN)).id)
    for mishap in MISHAPS:
        game = home.start(rules, ["Ann", "Bob", "Cy"])
        home.play(game, ["out", 5, 20])
        home.enter(game, mishap | {"ending": "stopped"})
    archive = run("export", *HOME).stdout_bytes
    run("import", "-", *COPY, given=archive)
    run("import", "-", "--family", "Sheet", given=run("export", *HOME, "--format", "csv").stdout_bytes)
    assert tables(home.app, "Copy") == tables(home.app, "Lake house")
    assert json.loads(run("export", *COPY).stdout)["house_rules"][0]["retired"]
    assert len(results(home.app, "Sheet")) == len(MISHAPS)
    assert results(home.app, "Sheet") == results(home.app, "Lake house")


def test_the_spreadsheet_is_marked_as_utf8_and_no_cell_is_a_formula(run, history):
    file = run("export", *HOME, "--format", "csv").stdout_bytes
    assert file.startswith(b"\xef\xbb\xbfDate,Game,")
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    assert "'=1+1" in {row["Player"] for row in rows}
    assert not [row for row in rows for text in ("Rules", "Player", "Note") if row[text].startswith(tuple("=+-@"))]


def test_the_same_sheet_imported_at_any_hour_exports_the_same_bytes(run, monkeypatch):
    run("import", "-", *HOME, "--rules", "crummy", given="Ann,Bob\n0,5\n")
    monkeypatch.setattr("time.time", lambda: 2_000_000_000)
    run("import", "-", *COPY, "--rules", "crummy", given="Ann,Bob\n0,5\n")
    assert run("export", *HOME).stdout.replace("Lake house", "Copy") == run("export", *COPY).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_archive_saved_again_by_windows_still_imports(run, home, encoding):
    home.start(names=["Zoë", "Bob"])
    archive = json.dumps(json.loads(run("export", *HOME).stdout), indent=2, ensure_ascii=False)
    assert "Zoë 0, Bob 0" in run("import", "-", *COPY, "--dry-run", given=archive.encode(encoding)).stdout


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('"version":3', '"version":4', "newer scorekeeper"),
        ("scorekeeper-archive", "other", "not a family archive"),
        ("\n]}\n", "", "cut short"),
        ('"2":"Bob"', '"2":"ANN"', "a player of its own"),
        ('"seats":[1,2]', '"seats":[1,2,3]', "has no player"),
        ('"1.dealer":1', '"paper":{"totals":{"9":5}}', "has no player"),
        ('"name":"Lake house"', f'"name":"{"x" * 500}"', "damaged"),
        ('{"name":"Ann",', '{"name":" ",', "needs a name"),
        ('"rules":1', '"rules":9', "no rules number 9"),
        ('"rules":1,', "", "must begin with the rules"),
        ('"1.dealer":1', '"1.hand.1":{"score":"x"}', "Game 1 of this archive"),
        ('"1.dealer":1', '"cheat":1', "no place called"),
        ('"date":', '"note":"\\u0000","date":', "Game 1 of this archive"),
        ('"1.dealer":1', '"1.dealer":1,', "on line 4, there is a comma too many"),
        ('"1.dealer":1', '"1.dealer":1.0', "it needs a whole number, but has a number with a decimal point"),
        ('"date":', '"day":1,"date":', "from line 4, can’t be read: an archive has no key “day”"),
        ('"ace":"high"', '"ace":7', "damaged"),
        ('"players":[{', '"players":' + "[" * 100_000, "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_archive_is_refused_whole(run, home, before, after, message):
    home.start(names=["Ann", "Bob"])
    archive = run("export", *HOME).stdout
    assert before in archive
    assert message in run("import", "-", *COPY, given=archive.replace(before, after, 1), fails=True).stderr
    with home.app.app_context():
        assert len(all_families()) == 1


EDITS = [
    {"1.out": 9, "1.dealer": 9, "1.hand.9": {"held": 5}, "1.adjustments.9": [{"points": 5, "reason": ""}]},
    {"1.out": 1, "1.hand.2": {"held": "not cards"}, "1.events.1": ["no such bonus"], "1.upcard": "K"},
    {"1.seats": [1], "9.out": 2, "target": 1, "ending": "stopped"},
    {"paper": {"totals": {}, "rounds": 1999, "winners": [2, 2]}, "ending": "paper"},
]


@pytest.mark.parametrize("date", ["0001-01-01", "9999-12-31"])
def test_no_page_fails_on_an_archive_that_was_edited_into_nonsense(run, home, neighbours, date):
    home.start(names=["Ann", "Bob"])
    archive = json.loads(run("export", *HOME).stdout)
    [game] = archive["games"]
    archive["games"] = [game | {"date": date, "log": [*game["log"], {"set": edit, "undoes": 99}]} for edit in EDITS]
    run("import", "-", "--family", "Next door", given=json.dumps(archive))
    with home.app.app_context():
        keys = db.session.scalars(db.select(Game.key).filter_by(family_id=neighbours.family.id)).all()
    urls = [f"/games/{key}{page}" for key in keys for page in ("", "/story", "/log")]
    urls += [f"/families/{neighbours.family.key}/{page}" for page in ("history", "standings", "records", "players")]
    assert (len(keys), {neighbours.phone.get(url).status_code for url in urls}) == (len(EDITS), {200})
