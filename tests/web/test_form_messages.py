import pytest
from flask_wtf import FlaskForm
from wtforms import Form, StringField
from wtforms.validators import Length


@pytest.mark.parametrize("kind", [Form, FlaskForm])
def test_any_form_says_in_plain_words_that_a_text_is_too_long(app, kind):
    class Note(kind):
        text = StringField(validators=[Length(max=3)])

    with app.test_request_context():
        form = Note(text="rummy")
        form.validate()
    assert form.text.errors == ["That is too long. Keep it to 3 letters."]
