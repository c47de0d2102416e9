"""Getting to know a data set, and watching least squares overfit it."""

from core.exploration.errors import Errors, errors_of
from core.exploration.noise_features import NoiseFits, adding_noise, noise_columns, room_for_noise
from core.exploration.polynomials import Polynomial, earlier_fits, fits_by_degree, polynomial_fit
from core.exploration.sentences import Multiplications, Sentence, multiplications, read_sentence
from core.exploration.strips import strips
from core.exploration.summary import Summary, summarising

__all__ = [
    "Errors",
    "Multiplications",
    "NoiseFits",
    "Polynomial",
    "Sentence",
    "Summary",
    "adding_noise",
    "earlier_fits",
    "errors_of",
    "fits_by_degree",
    "multiplications",
    "noise_columns",
    "polynomial_fit",
    "read_sentence",
    "room_for_noise",
    "strips",
    "summarising",
]
