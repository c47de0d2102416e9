"""A scene: everything that decides what the window shows, as one frozen value."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self, TypeAlias

from msgspec import Meta, Struct, inspect, structs

from core.data.dataset import Source
from gui.spec import fields

# What a control or a drag asks for: new values by path. "lam" is a setting of the view,
# "data.seed" and "data.source.noise" belong to the data, and "view" opens another view.
Edit: TypeAlias = Mapping[str, Any]

Seed = Annotated[int, Meta(ge=0, le=9999)]
TestShare = Annotated[float, Meta(ge=0, le=0.9)]


class Data(Struct, frozen=True):
    source: Source
    test_share: TestShare
    seed: Seed
    standardise: bool
    classify: bool = True  # fit a target with two values by the logistic loss
    sample: int | None = None  # in homework, seeds the rows that a student gets; it is never saved

    @classmethod
    def of(cls, source: Source) -> Self:
        """A data set with its own default split and scaling."""
        return cls(source, source.test_share, 0, source.standardise)

    def is_like(self, other: "Data") -> bool:
        """Whether both have the same features, units and loss, whatever the draw or split."""
        same = self.standardise == other.standardise and self.classify == other.classify
        return same and self.source.is_like(other.source)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """The settings of one or more views. Every field has a default, and every number a range.

    A field named `step` is the play bar's position.
    """

    # Fields that mean nothing on other data (a feature number, a step size), and so start afresh.
    data_bound: ClassVar[tuple[str, ...]] = ()
    # Numbers that take the place of data, such as an ellipse's centre. Homework varies them.
    stand_ins: ClassVar[tuple[str, ...]] = ()
    ignores_split: ClassVar[bool] = False  # its views describe all rows, so homework samples them

    def for_other_data(self) -> Self:
        fresh = type(self)()
        return structs.replace(self, **{name: getattr(fresh, name) for name in self.data_bound})


class Scene(Struct, frozen=True):
    data: Data
    view: str
    settings: Settings

    @property
    def step(self) -> int:
        return getattr(self.settings, "step", 0)

    def look_up(self, key: str) -> tuple[Any, inspect.Type]:
        return fields.look_up(self, _path(key))

    def edited(self, edit: Edit) -> "Scene":
        scene = self
        for key, value in edit.items():
            changed = fields.replaced(scene, _path(key), value)
            scene = changed if changed.data is scene.data else scene.with_data(changed.data)
        return scene

    def with_data(self, data: Data) -> "Scene":
        settings = self.settings if data.is_like(self.data) else self.settings.for_other_data()
        return Scene(data, self.view, settings)


def _path(key: str) -> str:
    return key if key.partition(".")[0] == "data" else f"settings.{key}"
