"""Choosing features: by a filter, by greedy search, or by trying every subset."""

from core.selection.exhaustive import ExhaustiveSearch, best_subset
from core.selection.filter import pearson
from core.selection.greedy import GreedySearch, greedy_search
from core.selection.scoring import HoldOut

__all__ = ["ExhaustiveSearch", "GreedySearch", "HoldOut", "best_subset", "greedy_search", "pearson"]
