"""Collects garbage on the window's thread, since a collection on the worker could crash."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

YOUNG = 20_000  # new objects that make a quick collection worth its time
PAUSE = 1500  # milliseconds of quiet before a full one


class Collector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._modules = len(sys.modules)
        self._quiet = QTimer(self, singleShot=True, interval=PAUSE)
        self._quiet.timeout.connect(self._collect_all)

    def after_work(self) -> None:
        if gc.get_count()[0] > YOUNG:
            gc.collect(1)
        self._quiet.start()

    def _collect_all(self) -> None:
        gc.collect()
        if len(sys.modules) > self._modules:  # libraries stay, and need not be searched again
            self._modules = len(sys.modules)
            gc.freeze()
