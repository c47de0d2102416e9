"""The words that views are written in. Nothing here needs Qt."""

from gui.scenes.scene import Data, Edit, Settings
from gui.solving.context import Context, Live
from gui.views.cards import (
    Axis, Board, Card, Column, Layout, Notice, Paragraph, Plot, Row, Span, Table, Text, Timeline,
)
from gui.views.colors import LASSO, LEAST_SQUARES, RIDGE, SERIES, Color
from gui.views.controls import (
    START, Button, Buttons, Check, Checklist, Choice, Control, Entry, Heading, More, Note, Number, Slider,
)
from gui.views.data_controls import source_controls, split_controls
from gui.views.features import feature_colors
from gui.views.marks import (
    Area, Arrow, Band, Bars, Cells, Dash, Gesture, Label, Line, Mark, Pointer, Points, Quads, Rule, Symbol, Zone,
)
from gui.views.view import Tab, Unsuitable, View

__all__ = ['Area', 'Arrow', 'Axis', 'Band', 'Bars', 'Board', 'Button', 'Buttons', 'Card', 'Cells', 'Check', 'Checklist', 'Choice', 'Color', 'Column', 'Context', 'Control', 'Dash', 'Data', 'Edit', 'Entry', 'Gesture', 'Heading', 'LASSO', 'LEAST_SQUARES', 'Label', 'Layout', 'Line', 'Live', 'Mark', 'More', 'Note', 'Notice', 'Number', 'Paragraph', 'Plot', 'Pointer', 'Points', 'Quads', 'RIDGE', 'Row', 'Rule', 'SERIES', 'START', 'Settings', 'Slider', 'Span', 'Symbol', 'Tab', 'Table', 'Text', 'Timeline', 'Unsuitable', 'View', 'Zone', 'feature_colors', 'source_controls', 'split_controls']
