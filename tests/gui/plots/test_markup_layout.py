import pytest

from gui.plots.line_breaks import phrases
from gui.plots.markup_layout import lay_out
from gui.spec.markup import Words

JAPANESE = "リッジ回帰と「ラッソ」の違いは、目的関数に加える正則化項（ペナルティー）だけです。"


def texts(markup, width, **readings):
    lines = lay_out([Words(markup)], width, 14, readings)
    return ["".join(box.text for _, box in line.boxes) for line in lines]


def test_japanese_breaks_between_phrases():
    assert "|".join(phrases(JAPANESE)) == (
        "リッジ回帰と|「ラッソ」の|違いは、|目的関数に|加える|正則化項|（ペナルティー）だけです。"
    )


@pytest.mark.parametrize("width", range(80, 400, 37))
def test_lines_fit_and_keep_kinsoku(width):
    markup = JAPANESE + "重みは$w_1$、**誤差**。" + "長" * 40 + "。"
    lines = texts(markup, width)
    assert "".join(lines) == JAPANESE + "重みはx、誤差。" + "長" * 40 + "。"
    assert not [it for it in lines if it[0] in "、。」）ーッ" or it[-1] in "「（"]
    for line in lay_out([Words(markup)], width, 14):
        assert line.boxes[-1][0] + line.boxes[-1][1].width <= width + 0.1


def test_line_breaks_lists_readings_and_bad_formulas():
    markup = "one\ntwo {name} {late}\n- $\\lamda$"
    assert texts(markup, 400, name="$a$ *b*") == ["one", "two $a$ *b* …", "•$\\lamda$"]


def test_a_formula_stands_on_the_line_and_shrinks_to_fit():
    plain, tall = lay_out([Words("a\n$$\\frac{a}{b}" + "+x" * 60 + "$$")], 300, 14)
    ((left, box),) = tall.boxes
    assert box.formula and left + box.width <= 300 and tall.height > plain.height
