"""A target with two values, taken as two classes."""

from dataclasses import replace

from core.data.dataset import Dataset


def classes_of(dataset: Dataset) -> tuple[float, float] | None:
    """The lower and the higher value of the target, if it has just these two."""
    y = dataset.y
    low, high = float(y.min()), float(y.max())
    is_two_valued = low < high and ((y == low) | (y == high)).all()
    # Two rows always have two values, and fresh draws may bring others.
    fresh_fit = dataset.fresh is None or classes_of(dataset.fresh) == (low, high)
    return (low, high) if is_two_valued and len(y) > 2 and fresh_fit else None


def as_classes(dataset: Dataset) -> Dataset:
    """The same rows with 1 for the higher value of the target, and 0 for the lower."""
    fresh = dataset.fresh and as_classes(dataset.fresh)
    return replace(dataset, y=1.0 * (dataset.y == dataset.y.max()), fresh=fresh)
