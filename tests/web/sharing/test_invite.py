import pytest

from scorekeeper.store.access.rate_limits import WRONG_CODES
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game
from scorekeeper.store.games.starting import play_again
from tests.cast import text_of

NO_CODE = "XXX XXX"
JSON = {"Accept": "application/json"}


def sees(phone, game):
    return phone.get(f"/games/{game.key}").status_code == 200


def lets_in(app, secret, game, address="127.0.0.1"):
    phone = app.test_client()
    phone.send("/join", {"secret": secret}, environ_base={"REMOTE_ADDR": address})
    return sees(phone, game)


def again(home, game):
    home.enter(game, {"ending": "stopped"})
    with home.app.app_context():
        return play_again(db.session.get_one(Game, game.id))


def test_a_code_opens_that_game_only(home, stranger, invitation):
    game, other = home.start(), home.start()
    assert stranger.send("/join", {"secret": invitation(game).code}).location == f"/games/{game.key}"
    assert sees(stranger, game)
    assert not sees(stranger, other)
    assert stranger.get(f"/families/{home.family.key}/link").status_code == 404


def test_a_preview_of_an_invitation_uses_nothing_up(app, home, stranger, invitation):
    game = home.start()
    before = invitation(game)
    assert "Ann" not in text_of(stranger.get(before.path))
    assert not sees(stranger, game)
    assert invitation(game) == before
    for phone in (stranger, app.test_client()):
        assert phone.send(before.path).location == f"/games/{game.key}"
        assert phone.get(before.path).location == f"/games/{game.key}"
    assert "2 guests so far" in text_of(home.phone.get(f"/games/{game.key}/invite"))


def test_one_of_the_family_who_scans_an_invitation_is_no_guest(home, invitation):
    game = home.start()
    home.phone.send(invitation(game).path)
    assert "so far" not in text_of(home.phone.get(f"/games/{game.key}/invite"))


def test_a_code_lives_while_there_is_play_and_dies_a_day_after(app, home, invitation, wait):
    game = home.start()
    code, path = invitation(game)
    for _ in range(3):
        wait(hours=23)
        assert lets_in(app, code, game)
        home.play(game, ["out", 5, 10, 15])
    wait(hours=24)
    assert not lets_in(app, code, game)
    assert not lets_in(app, path, game)


def test_a_dead_code_stays_dead_when_play_resumes(app, home, invitation, wait):
    game = home.start()
    code, guest = invitation(game).code, home.guest(game)
    wait(hours=25)
    home.play(game, ["out", 5, 10, 15])
    assert not lets_in(app, code, game)
    assert lets_in(app, invitation(game).code, game)
    assert sees(guest, game)


def test_a_deleted_games_code_opens_nothing(app, home, stranger, invitation):
    game = home.start()
    code = invitation(game).code
    with app.app_context(), writing():
        db.session.get_one(Game, game.id).deleted = True
    assert stranger.send("/join", {"secret": code}).status_code == 422


def test_guests_and_their_code_follow_the_table_into_play_again(app, home, invitation, wait):
    game = home.start()
    told, guest = invitation(game), home.guest(game)
    wait(hours=20)
    second = again(home, game)
    wait(hours=20)
    assert sees(guest, second)
    assert invitation(second) == told
    assert lets_in(app, told.code, second)
    assert not lets_in(app, told.code, game)


def test_play_again_next_week_does_not_bring_back_the_code(app, home, invitation, wait):
    game = home.start()
    code = invitation(game).code
    wait(hours=7 * 24)
    assert not lets_in(app, code, again(home, game))


def test_a_guest_who_types_the_new_code_of_last_weeks_game_follows_it_into_the_next(home, stranger, invitation, wait):
    game = home.start()
    stranger.send("/join", {"secret": invitation(game).code})
    wait(hours=7 * 24)
    stranger.send("/join", {"secret": invitation(game).code})
    assert sees(stranger, again(home, game))


def test_replacing_the_code_shuts_out_the_guests_and_no_one_else(app, home, stranger, invitation):
    first, elsewhere = home.start(), home.start()
    guest, other_guest = home.guest(first), home.guest(elsewhere)
    stranger.send(invitation(first).path)
    stranger.send(f"/join/{home.family.link}")
    game = again(home, first)
    old = invitation(game)

    home.phone.send(f"/games/{game.key}/invite")

    assert not any([sees(guest, game), sees(guest, first), lets_in(app, old.code, game), lets_in(app, old.path, game)])
    assert all([sees(stranger, game), sees(other_guest, elsewhere), lets_in(app, invitation(game).code, game)])


@pytest.mark.parametrize("second_is_over", [False, True])
def test_a_finished_games_invite_page_shows_and_replaces_the_tables_code(app, home, invitation, second_is_over):
    first = home.start()
    old, guest = invitation(first), home.guest(first)
    second = again(home, first)
    if second_is_over:
        home.enter(second, {"ending": "stopped"})
    assert invitation(first) == old

    home.phone.send(f"/games/{first.key}/invite")

    assert not any([lets_in(app, old.code, second), sees(guest, first), sees(guest, second)])
    assert lets_in(app, invitation(first).code, second)


@pytest.mark.parametrize("finished_that_evening", [True, False])
def test_last_months_guest_does_not_follow_into_play_again(app, home, wait, finished_that_evening):
    game = home.start()
    old_guest, returning = home.guest(game), home.guest(game)
    if finished_that_evening:
        home.enter(game, {"ending": "stopped"})
    wait(hours=30 * 24)
    home.enter(game, {"1.out": 1}, phone=returning.id)
    second = again(home, game)
    assert (sees(old_guest, second), sees(returning, second)) == (False, True)
    assert second.key not in old_guest.get("/", follow_redirects=True).text


def test_a_guest_at_two_tables_keeps_the_one_whose_code_was_not_replaced(home, stranger, invitation):
    games = home.start(), home.start()
    for game in games:
        stranger.send(invitation(game).path)
    home.phone.send(f"/games/{games[0].key}/invite")
    assert [sees(stranger, game) for game in games] == [False, True]


def test_a_phone_that_is_shut_out_is_offered_a_way_in(home):
    game = home.start()
    guest = home.guest(game)
    home.phone.send(f"/games/{game.key}/invite")
    menu, news = guest.get(f"/games/{game.key}/menu"), guest.get(f"/games/{game.key}/news?assets=any", headers=JSON)
    assert (menu.status_code, news.status_code) == (404, 404)
    assert 'href="/join"' in menu.text
    assert news.json["way"] == {"label": "Join", "url": "/join"}


def test_only_those_who_had_a_game_are_told_that_it_was_deleted(home, stranger):
    game = home.start()
    guest = home.guest(game)
    home.phone.send(f"/games/{game.key}/delete")
    for phone in (home.phone, guest):
        assert "This game was deleted" in text_of(phone.get(f"/games/{game.key}/menu"))
        news = phone.get(f"/games/{game.key}/news?assets=any", headers=JSON).json
        assert news["error"].startswith("This game was deleted")
        assert phone.get(news["way"]["url"], follow_redirects=True).status_code == 200
    assert stranger.get(f"/games/{game.key}").text == stranger.get(f"/games/{'0' * 16}").text


def test_too_many_wrong_codes_stop_that_address_but_never_a_link(app, home, stranger, invitation, wait):
    game = home.start()
    code, path = invitation(game)
    for _ in range(WRONG_CODES.per_address.most):
        assert stranger.send("/join", {"secret": NO_CODE}).status_code == 422

    page = stranger.send("/join", {"secret": code})

    assert page.status_code == 429
    assert 0 < int(page.headers["Retry-After"]) <= 600
    assert "Scan the QR code" in text_of(page)
    assert f'value="{code}"' in page.text
    assert not sees(stranger, game)
    assert lets_in(app, path, game)
    assert lets_in(app, code, game, "192.0.2.7")
    wait(hours=1 / 6)
    assert lets_in(app, code, game)


@pytest.mark.slow
def test_too_many_wrong_codes_in_all_stop_every_address(app, home, stranger, invitation):
    game = home.start()
    for number in range(WRONG_CODES.in_all.most):
        stranger.send("/join", {"secret": NO_CODE}, environ_base={"REMOTE_ADDR": f"192.0.2.{number % 100}"})
    assert not lets_in(app, invitation(game).code, game)
    assert lets_in(app, invitation(game).path, game)


def test_right_codes_and_slips_of_length_count_against_no_limit(app, home, stranger, invitation):
    game = home.start()
    code = invitation(game).code
    for _ in range(WRONG_CODES.per_address.most):
        stranger.send("/join", {"secret": code})
        stranger.send("/join", {"secret": code[:-1]})
    assert lets_in(app, code, game)
