"""A user's file or pasted cells, read as a data set.

The stages, a file each: `text` or `workbook` gives rows of cells, `grid` holds them, `layout`
finds the header and the data, `numbers` and `columns` say what each column holds, and `features`
builds the data set. `reading` runs them in turn.
"""

from core.tables.layout import Part
from core.tables.options import Fix, Options, Role, TableError
from core.tables.reading import Reading, read, read_table
from core.tables.text import CodePageError

__all__ = [
    "CodePageError",
    "Fix",
    "Options",
    "Part",
    "Reading",
    "Role",
    "TableError",
    "read",
    "read_table",
]
