"""Choosing features: by a filter, by greedy search, or by trying every subset."""

from core.selection.filter import pearson

__all__ = ["pearson"]
