"""Any error, as a sentence for the user."""

import errno

from core.messages import InputError
from gui.language import tr


def explain(error: BaseException) -> str:
    match error:
        case InputError():
            return tr(error.message)
        case MemoryError():
            return tr("This computer has too little free memory for that. Nothing was lost.")
        case OSError(errno=errno.ENOENT):
            return tr("There is no file or folder “{name}”.", name=error.filename)
        case OSError():
            return tr("“{name}” cannot be used: {cause}", name=error.filename, cause=error.strerror)
    cause = f"{type(error).__name__}: {error}"
    return tr("Something went wrong inside Lasso Lab. Nothing was lost. ({cause})", cause=cause)
