import pytest
from playwright.sync_api import expect

from tests.browser.editing import Editor, saved_rules
from tests.browser.looks import assert_sound
from tests.servers import wait_until
from tests.web.rules.sitting import keep, rules_url

CRUMMY = "/rules/crummy/change"


def verdicts(editor, question):
    return editor.question(question).locator(".examples b")


@pytest.mark.slow
def test_examples_marks_and_questions_follow_each_answer(new_page, home):
    editor = Editor(new_page(home.phone, htmx=True), CRUMMY)
    editor.open("Sets and runs")
    expect(verdicts(editor, "Where can an ace go")).to_have_text(["✗", "✓", "✗"])
    editor.choose("Where can an ace go", "Either")
    expect(verdicts(editor, "Where can an ace go")).to_have_text(["✓", "✓", "✗"])
    expect(editor.page.get_by_role("switch", name="ace may also be low")).to_be_checked()
    expect(editor.page.get_by_text("Crummy Rummy with 1 change")).to_be_visible()
    editor.press("Put back: Where can an ace go in a run?")
    expect(editor.page.get_by_role("radio", name="High")).to_be_checked()
    editor.open("Buying")
    editor.choose("out of turn", "No")
    expect(editor.question("extra cards")).to_be_hidden()


def test_a_section_opens_at_the_top_of_the_screen_and_stays_in_sight_when_closed(page):
    editor = Editor(page, CRUMMY, quick=False)
    editor.open("Rounds")
    expect(editor.question("How many cards are dealt")).to_be_in_viewport(ratio=1)
    editor.question("Who deals").scroll_into_view_if_needed()
    page.touchscreen.tap(180, 20)  # its title, which sticks to the top
    expect(editor.question("Who deals")).to_be_hidden()
    expect(editor.section).to_be_in_viewport()


@pytest.mark.slow
def test_a_slow_reply_does_not_undo_what_was_typed_meanwhile(new_page, home):
    editor = Editor(new_page(home.phone, htmx=True), CRUMMY)
    held = []
    editor.page.route(f"**{CRUMMY}", lambda route: held.append(route), times=1)
    editor.open("Sets and runs")
    editor.choose("Where can an ace go", "Low")
    editor.type("call your rules", "Cabin ru")
    # Playwright tells of a request only while it is being called, and maybe after the typing is done.
    wait_until(lambda: editor.page.title() and held)
    held[0].continue_()
    expect(verdicts(editor, "Where can an ace go")).to_have_text(["✓", "✗", "✗"])
    editor.page.keyboard.type("les")
    editor.save()
    assert [(rules.name, rules.ace) for rules in saved_rules(home)] == [("Cabin rules", "low")]


@pytest.mark.slow
def test_a_save_with_no_connection_says_so_and_can_be_tried_again(new_page, home):
    editor = Editor(new_page(home.phone, htmx=True), CRUMMY)
    editor.type("call your rules", "Cabin rules")
    editor.page.context.set_offline(True)
    editor.page.get_by_role("button", name="Save").tap()
    expect(editor.page.get_by_text("No connection")).to_be_visible()
    editor.page.context.set_offline(False)
    editor.open("Winning")
    editor.save()
    assert saved_rules(home)[0].name == "Cabin rules"


@pytest.mark.slow
def test_what_was_typed_is_offered_again_after_leaving_the_page_but_not_after_saving(page, home):
    editor = Editor(page, CRUMMY, quick=False)
    editor.press("Remove round 7", editor.round(7))
    editor.type("call your rules", "Cabin rules")
    page.goto("/rules/")
    page.goto(CRUMMY)
    editor.press("Carry on")
    editor.save()
    assert [(rules.name, len(rules.rounds)) for rules in saved_rules(home)] == [("Cabin rules", 6)]
    page.wait_for_load_state()
    page.goto(CRUMMY)
    expect(page.get_by_text("without saving")).to_be_hidden()


@pytest.mark.slow
def test_a_refused_save_opens_the_question_and_the_book_can_be_read_first(new_page, home):
    editor = Editor(new_page(home.phone, htmx=True), CRUMMY)
    editor.value("joker", "fifty")
    editor.press("Save")
    expect(editor.page.get_by_text("Not saved yet")).to_be_in_viewport()
    editor.tap(editor.page.get_by_role("link", name="What is each card worth?"))
    expect(editor.page.get_by_text("Type a whole number")).to_be_in_viewport()
    editor.value("", 50)
    editor.press("Rule book")
    expect(editor.page.locator("article .house", has_text="50").first).to_be_visible()
    editor.press("Keep editing")
    editor.save()
    assert saved_rules(home)[0].values["joker"] == 50


def test_a_refusal_at_the_table_becomes_the_familys_rule_in_two_taps(page, home):
    game = home.start()
    page.goto(f"/games/{game.key}")
    page.get_by_role("link", name="Referee").tap()
    page.get_by_role("textbox").first.fill("As 2d 3s 4s")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="We allow this").first.tap()
    page.get_by_role("button", name="Yes").tap()
    expect(page.locator("#answer h2")).to_contain_text("A run")
    assert home.table(game).rules == saved_rules(home)[0]
    assert saved_rules(home)[0].ace == "either"


@pytest.mark.slow
def test_every_rules_page_is_sound(page, home):
    house = keep(home, "shanghai", values={"joker": 50}, ace="wrap")
    game = home.start("shanghai", house_rules_id=house.id)
    home.play(game, ["out", "joker K", 15, "A"])
    for path in (
        rules_url(home, f"?saved={house.id}"),
        f"/games/{game.key}/rules/adopt",
        rules_url(home, f"{house.id}/change"),
    ):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        assert_sound(page)


@pytest.mark.slow
def test_a_new_bonus_can_be_ticked_at_once_and_stays_ticked_when_it_is_renamed(new_page, home):
    editor = Editor(new_page(home.phone, htmx=True), CRUMMY)
    editor.open("Card values")
    editor.press("Add a bonus or penalty")
    row = editor.page.locator(".events .entry").last
    row.get_by_label("What do you call it?").fill("Worng call")
    row.locator("[name$='-points']").fill("25")
    editor.open("Going out")
    editor.tap(editor.section.locator(".more > summary"))
    barring = editor.question("stop you going out")
    editor.tap(barring.get_by_text("Worng call"))
    editor.open("Card values")
    row.get_by_label("What do you call it?").fill("Wrong call")
    editor.page.keyboard.press("Enter")
    editor.open("Going out")
    expect(barring.get_by_label("Wrong call")).to_be_checked()
    editor.save()
    [rules] = saved_rules(home)
    assert [rules.events[key].label for key in rules.out_barred_by] == ["Wrong call"]


@pytest.mark.slow
def test_a_game_for_two_offers_a_deal_by_players_once_it_takes_three(new_page, home):
    editor = Editor(new_page(home.phone, htmx=True), "/rules/gin/change")
    offer = editor.question("How many cards are dealt").get_by_text("Different with more players?")
    expect(offer).to_have_count(0)
    editor.open("Players and")
    editor.page.get_by_label("Most", exact=True).select_option("3")
    editor.open("Rounds")
    expect(offer).to_be_visible()


@pytest.mark.slow
def test_after_a_lost_reply_an_answer_can_be_put_back_and_saved(new_page, home):
    editor = Editor(new_page(home.phone, htmx=True), CRUMMY)
    editor.open("Sets and runs")
    editor.choose("Where can an ace go", "Either")
    expect(editor.page.get_by_text("Crummy Rummy with 1 change")).to_be_visible()

    def lose_the_reply(route):
        home.phone.post(CRUMMY, data=route.request.post_data, content_type="application/x-www-form-urlencoded")
        route.abort()

    editor.page.route(f"**{CRUMMY}", lose_the_reply, times=1)
    editor.page.get_by_role("button", name="Save").tap()
    expect(editor.page.get_by_text("No connection")).to_be_visible()
    assert [rules.ace for rules in saved_rules(home)] == ["either"]
    editor.choose("Where can an ace go", "High")
    editor.save()
    assert [rules.ace for rules in saved_rules(home)] == ["high"]
