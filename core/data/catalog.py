"""The data sets on offer, in the order of the chooser."""

from core.data.dataset import Source
from core.data.generated import Generated, Line
from core.data.puzzles import Decoy, HiddenPair, ManyFeatures, PureNoise, Twins
from core.data.shipped import BreastCancer, Diabetes, Reviews, StateCrime, Wine
from core.data.sine import Sine
from core.data.two_classes import TwoClasses

SOURCES: tuple[type[Source], ...] = (
    Wine,
    Diabetes,
    StateCrime,
    BreastCancer,
    Reviews,
    Line,
    Sine,
    TwoClasses,
    Generated,
    HiddenPair,
    Decoy,
    Twins,
    PureNoise,
    ManyFeatures,
)
