"""The columns and rows of the built-in data sets, named in the window's language."""

import json
from dataclasses import replace
from functools import cache

from assets import ROOT
from core.data.dataset import Source
from core.data.split import Split
from gui.language import Language


@cache
def _glossaries(language: Language) -> dict[object, dict[str, str]]:
    file = ROOT / "translations" / "names" / f"{language}.json"
    return {} if language == "en" else json.loads(file.read_bytes())


def glossary(source: Source, language: Language) -> dict[str, str]:
    """It goes by the data set, so a user's own column called "density" is never translated."""
    return _glossaries(language).get(source.__struct_config__.tag, {})


def renamed(split: Split, names: dict[str, str]) -> Split:
    """The very same arrays under other names, so that what was solved from them stays cached."""

    def translated(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.get(it, it) for it in words)

    dataset = split.dataset
    *features, target = translated(dataset.column_names)
    labels = dataset.row_labels and translated(dataset.row_labels)
    dataset = replace(dataset, feature_names=tuple(features), target_name=target, row_labels=labels)
    return replace(split, dataset=dataset)
