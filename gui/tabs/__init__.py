"""The five tabs: a folder each, and a file for each view."""

from gui.spec.view import Tab
from gui.tabs import dataset, geometry, paths, race, selection

TABS = (dataset.TAB, selection.TAB, geometry.TAB, paths.TAB, race.TAB)
VIEWS = {view.key: view for tab in TABS for view in tab.views}


def tab_of(key: str) -> Tab:
    return next(tab for tab in TABS if VIEWS[key] in tab.views)
