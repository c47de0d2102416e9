"""The controls that the views share."""

from gui.language import tr
from gui.spec.controls import Control, Heading
from gui.spec.scene import Data
from gui.tabs.shared.data_controls import source_controls, split_controls


def data_controls(data: Data) -> list[Control]:
    """The data set's dials, and its split if they leave room."""
    controls: list[Control] = []
    if dials := source_controls(data):
        controls += [Heading(tr("Data")), *dials]
    if len(dials) < 3:
        controls += [Heading(tr("Split and scale")), *split_controls(data)]
    return controls
