from PySide6.QtCore import QRectF

from gui.plots.frame import AXIS_LABEL, frame_of
from gui.plots.scales import ranges_of
from gui.spec.cards import Axis, Plot


def box(label, height, **options):
    plot = Plot([], Axis(label, (0, 1)), Axis("y", (0, 1)), **options)
    return frame_of(plot, QRectF(0, 0, 480, height), ranges_of(plot)).box


def test_a_flat_plot_gives_width_rather_than_height_to_a_short_label(qapp):
    assert box("step", 120).height() == box("", 120).height()
    assert box("step", 120).right() + AXIS_LABEL.width("step") < 480


def test_other_plots_keep_their_width(qapp):
    assert box("step", 300).right() == 480
    assert box("a label too long to stand at the end", 120).right() == 480
    assert box("step", 120, room_for=["stacked under another"]).right() == 480
