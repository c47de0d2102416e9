from core.data.shipped import Wine

VIEW = "dataset.least-squares"


def test_a_whole_drag_is_one_undo_entry(lab):
    lab.show(VIEW, Wine())
    lab.slide("data.test_share", 0.4, 0.5, 0.6)
    assert lab.session.scene.data.test_share == 0.54
    lab.session.history.undo()
    assert lab.session.scene.data.test_share == 0.25


def test_typed_values(lab):
    lab.show(VIEW, Wine())
    lab.type("data.seed", "１２")
    assert lab.session.scene.data.seed == 12
    lab.tick("data.standardise")
    assert not lab.session.scene.data.standardise
