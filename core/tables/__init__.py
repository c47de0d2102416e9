"""A user's file or pasted cells, read as a data set.

The stages, a file each: `text` or `workbook` gives rows of cells, `cell_grid` holds them, `header`
and `layout` find the names and the data, `columns` gives each column a role, `summaries` and `gaps`
leave out rows, and `features` builds the data set. `reading` runs them in turn. A stage that has
to guess says so in a `Note`, which carries the options for the other readings.
"""

from core.tables.layout import Part
from core.tables.options import Fix, Level, Note, Options, Role, TableError, TableWarning
from core.tables.reading import Reading, read, read_table
from core.tables.text import CodePageError

__all__ = [
    "CodePageError",
    "Fix",
    "Level",
    "Note",
    "Options",
    "Part",
    "Reading",
    "Role",
    "TableError",
    "TableWarning",
    "read",
    "read_table",
]
