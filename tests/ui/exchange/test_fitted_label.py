import pytest

from ui.exchange.fitted_label import FittedLabel


@pytest.mark.parametrize(
    ("text", "keeps_it"),
    [("Ada Flint hits the second goon for 11", True), ("Ada hits Goon 2 for 9  ·  Ada hits Goon 3 for 11", False)],
)
def test_only_a_single_sentence_is_cut_before_its_amount(qapp, text, keeps_it):
    label = FittedLabel("muted", 11)
    label.resize(140, 20)
    label.setText(text)
    assert ("… for 11" in label.one_line()) == keeps_it
