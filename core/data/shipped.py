"""The real data sets that come with the app."""

import csv
import gzip
from itertools import islice

import numpy as np

from assets import ROOT
from core.data.dataset import Dataset, Source
from core.data.words import bagging
from core.messages import Message
from core.work import Progress, Work, relay

DICTIONARY_WORDS = 12_000  # each word of the reviews that this leaves out is in only one of them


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


class BreastCancer(Source, frozen=True, tag="breast-cancer"):
    title = Message("Breast cancer")
    credit = Message(
        "W. Wolberg, O. Mangasarian, N. Street and W. Street, 1993. "
        "UCI Breast Cancer Wisconsin (Diagnostic), CC BY 4.0."
    )

    def load(self) -> Dataset:
        return _read("breast-cancer.csv")


class Reviews(Source, frozen=True, tag="reviews"):
    title = Message("Food reviews")
    credit = Message(
        "J. McAuley and J. Leskovec, Amazon fine food reviews, 2013; the ratings are the "
        "reviewers' own. As distributed in the R package modeldata (MIT, Max Kuhn and RStudio)."
    )
    standardise = False
    can_scale = False

    def loading(self) -> Work[Dataset]:
        path = ROOT / "data" / "food-reviews.csv.gz"
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            reader, rows = csv.reader(file), []
            _, target = next(reader)
            while some := list(islice(reader, 300)):
                rows += some
                yield Progress(0.0)
        texts, ratings = zip(*rows, strict=True)
        X, words = yield from relay(bagging(texts, DICTIONARY_WORDS))
        yield Dataset(X, np.array(ratings, dtype=float), words, target, texts=texts)
