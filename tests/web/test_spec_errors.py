"""The editor shows a spec's errors in the visitor's language."""

from tests.web.world import text_of, url


def test_a_refused_spec_is_explained_in_the_visitors_language(world):
    reply = world.staff.post(
        url("edit-spec", world.assign()),
        {"spec": "model: perceptron\nsamples: <b>"},
        headers={"Accept-Language": "pl"},
    )
    assert "tu nie pasuje; wpisz listę w nawiasach kwadratowych" in text_of(reply)
