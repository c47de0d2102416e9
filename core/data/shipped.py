"""The real data sets that come with the app."""

import csv
import gzip

import numpy as np

from assets import ROOT
from core.data.dataset import Dataset, Source
from core.data.words import bag_of_words
from core.messages import Message


def _read(name: str, *, labelled: bool = False) -> Dataset:
    """A clean CSV file whose last column is the target."""
    header, *rows = csv.reader((ROOT / "data" / name).read_text("utf-8").splitlines())
    first = int(labelled)
    values = np.array([row[first:] for row in rows], dtype=float)
    labels = tuple(row[0] for row in rows) if labelled else None
    return Dataset(values[:, :-1], values[:, -1], tuple(header[first:-1]), header[-1], labels)


class Wine(Source, frozen=True, tag="wine"):
    title = Message("Red wine")
    credit = Message(
        "P. Cortez, A. Cerdeira, F. Almeida, T. Matos and J. Reis, Decision Support Systems "
        "47(4), 2009. UCI Wine Quality, CC BY 4.0."
    )

    def load(self) -> Dataset:
        return _read("wine-red.csv")


class Diabetes(Source, frozen=True, tag="diabetes"):
    title = Message("Diabetes")
    credit = Message(
        "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani, Least Angle Regression, 2004. "
        "As distributed in scikit-learn (BSD-3)."
    )

    def load(self) -> Dataset:
        return _read("diabetes.csv")


class StateCrime(Source, frozen=True, tag="state-crime"):
    title = Message("State crime")
    credit = Message(
        "Statistical Abstract of the United States and the US Census, 2009-2010. Public domain."
    )

    def load(self) -> Dataset:
        return _read("state-crime.csv", labelled=True)


class Reviews(Source, frozen=True, tag="reviews"):
    title = Message("Food reviews")
    credit = Message(
        "J. McAuley and J. Leskovec, Amazon fine food reviews, 2013; the ratings are the "
        "reviewers' own. As distributed in the R package modeldata (MIT, Max Kuhn and RStudio)."
    )
    standardise = False
    can_scale = False

    def load(self) -> Dataset:
        path = ROOT / "data" / "food-reviews.csv.gz"
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        texts, ratings = zip(*rows, strict=True)
        X, words = bag_of_words(texts)
        return Dataset(X, np.array(ratings, dtype=float), words, header[-1], texts=texts)
