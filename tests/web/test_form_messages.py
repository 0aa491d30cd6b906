import pytest
from wtforms import Form, StringField
from wtforms.validators import Length

from scorekeeper.web.forms import PlainForm, PostedForm


@pytest.mark.parametrize("kind", [PlainForm, PostedForm])
def test_any_form_says_in_plain_words_that_a_text_is_too_long(app, kind):
    class Note(kind):
        text = StringField(validators=[Length(max=3)])

    with app.test_request_context():
        form = Note(text="rummy")
        form.validate()
    assert form.text.errors == ["That is too long. Keep it to 3 letters."]


def test_every_form_of_the_app_has_those_words(home):
    assert home.phone.get("/rules/gin/change").status_code == 200  # the editor makes its forms when first asked

    def heirs(kind):
        return {each for heir in kind.__subclasses__() for each in (heir, *heirs(heir))}

    ours = {form for form in heirs(Form) if form.__module__.startswith("scorekeeper.")}
    assert len(ours) > 10 and ours - heirs(PlainForm) == {PlainForm}
