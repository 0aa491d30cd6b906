import re

import pytest

from scorekeeper.store.access import joining
from scorekeeper.store.access.codes import in_groups
from scorekeeper.store.access.grants import count_phones
from scorekeeper.store.errors import StoreError
from scorekeeper.web.sharing.links import link_to
from tests.cast import NAMES, text_of


def belongs(phone, home):
    return phone.get(f"/families/{home.family.key}/link").status_code == 200


def test_a_preview_of_a_link_grants_nothing_and_names_no_one(home, stranger):
    game = home.start()
    for method in ("HEAD", "GET"):
        page = stranger.open(f"/join/{home.family.link}", method=method)
        assert page.status_code == 200
    assert 'property="og:title"' in page.text
    assert not re.search(rf"\b({'|'.join([*NAMES, 'Lake', home.family.key, game.key])})\b", page.text)
    assert not belongs(stranger, home)


def test_the_button_lets_a_phone_into_the_family_once(app, home, stranger):
    game = home.start()
    for _ in range(2):
        page = stranger.send(f"/join/{home.family.link}", follow_redirects=True)
    assert page.request.path == f"/games/{game.key}"
    assert belongs(stranger, home)
    with app.app_context():
        assert count_phones(home.family.id) == 2


def test_a_phone_that_has_joined_goes_straight_on(home):
    game = home.start()
    assert home.phone.get(f"/join/{home.family.link}", follow_redirects=True).request.path == f"/games/{game.key}"


def test_a_link_works_in_capitals_and_with_the_sentences_full_stop(home, stranger):
    stranger.send(f"/join/{home.family.link.upper()}.")
    assert belongs(stranger, home)


@pytest.mark.parametrize(("link", "cause"), [("0" * 26, "replaced"), ("0" * 20, "isn’t whole"), ("%00", "isn’t whole")])
def test_a_link_that_opens_nothing_says_why(stranger, link, cause):
    for page in (stranger.get(f"/join/{link}"), stranger.send(f"/join/{link}")):
        assert page.status_code == 404
        assert cause in text_of(page)


def test_the_letters_on_the_card_bring_back_a_lost_phone(home, stranger):
    card = text_of(home.phone.get(f"/families/{home.family.key}/card"))
    letters = re.search(r"and type ((?:\w{4,5} ){6})", card)[1]
    assert stranger.send("/join", {"secret": letters}).status_code == 303
    assert belongs(stranger, home)


def test_a_mistyped_card_stays_in_the_field_to_be_corrected(home, stranger):
    typed = " ".join(in_groups(home.family.link[::-1]))
    page = stranger.send("/join", {"secret": typed})
    assert page.status_code == 422
    assert f'value="{typed}"' in page.text
    assert "Check each letter" in text_of(page)


def test_replacing_the_link_shuts_out_other_phones_guests_and_their_codes(app, home, neighbours, invitation):
    game, cousin, late = home.start(), app.test_client(), app.test_client()
    guest, (code, path) = home.guest(game), invitation(game)
    for family in (home.family, neighbours.family):
        cousin.send(f"/join/{family.link}")

    page = home.phone.send(f"/families/{home.family.key}/link", follow_redirects=True)

    assert [phone.get(f"/games/{game.key}").status_code for phone in (home.phone, cousin, guest)] == [200, 404, 404]
    assert belongs(cousin, neighbours)
    for secret in (home.family.link, code, path):
        assert late.send("/join", {"secret": secret}).status_code == 422
    late.send(re.search(r"/join/\w+", page.text)[0])
    assert belongs(late, home)


def test_two_phones_that_replace_the_link_at_once_cannot_both_be_shut_out(app, home, stranger):
    stranger.send(f"/join/{home.family.link}")
    home.phone.send(f"/families/{home.family.key}/link")
    with app.app_context(), pytest.raises(StoreError, match="just replaced"):
        joining.replace_link(home.family, stranger.id)
    assert belongs(home.phone, home)


def test_a_phone_belongs_to_several_families_and_can_leave_one(home, neighbours):
    home.phone.send(f"/join/{neighbours.family.link}")
    assert re.search("Next door.*Lake house", text_of(home.phone.get("/families")))

    page = home.phone.send(f"/families/{neighbours.family.key}/leave", follow_redirects=True)

    assert "Next door" not in text_of(page)
    assert not belongs(home.phone, neighbours)
    assert belongs(home.phone, home)
    assert belongs(neighbours.phone, neighbours)


def test_the_last_phone_is_shown_the_way_back_before_it_leaves(home, stranger):
    letters = " ".join(in_groups(home.family.link))
    assert letters in text_of(home.phone.get(f"/families/{home.family.key}/leave"))
    stranger.send(f"/join/{home.family.link}")
    assert letters not in text_of(home.phone.get(f"/families/{home.family.key}/leave"))


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"])
def test_a_link_never_says_localhost_where_the_server_has_a_better_address(app, home, host):
    def link_page():
        with app.test_request_context(base_url=f"http://{host}"):
            return link_to(home.family.link)

    assert not link_page().reaches_others
    app.config["PHONE_ORIGIN"] = "http://cardtable.test:8000"
    assert link_page().url == f"http://cardtable.test:8000/join/{home.family.link}"
    assert link_page().reaches_others


def test_a_link_keeps_the_name_and_prefix_that_the_phone_came_by(app, home):
    app.config["PHONE_ORIGIN"] = "http://cardtable.test:8000"
    with app.test_request_context(base_url="https://cards.example/rummy"):
        link = link_to(home.family.link)
    assert link.url == f"https://cards.example/rummy/join/{home.family.link}"
    assert link.site == "cards.example/rummy/join"
