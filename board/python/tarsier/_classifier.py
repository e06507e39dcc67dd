"""Labelling each pixel by its colour."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from . import _native
from . import _types as t
from ._arguments import items
from ._calls import transform
from ._context import Resource
from ._docs import documented
from ._files import Path, as_bytes
from ._image import ImageLike
from ._layouts import Array, room_for
from ._records import record_from_bytes

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Model", "classify", "model_decode", "model_load", "train", "train_from_labels"]


class Model(Resource):
    """One Gaussian over red, green and blue for each class. It never changes."""

    @documented("model_create")
    def __init__(self, classes: Sequence[t.Class], **options: Unpack[t.Options]) -> None:
        """From statistics of your own, or from the classes of other models. See also train()."""
        given = items("classes", "class", classes)
        self._handle = _native.model_create(options, given, len(given))[1]

    @property
    def classes(self) -> list[t.Class]:
        """A copy of each, by label."""
        labels = range(_native.model_class_count({}, self)[0])
        return [record_from_bytes(t.Class, _native.model_class({}, self, i)[0]) for i in labels]

    @property
    def checksum(self) -> int:
        """The same for equal models, wherever they were made."""
        return int(_native.model_checksum({}, self)[0])

    def encode(self) -> bytes:
        """The saved form, for model_decode()."""
        data, size = room_for("uint8_t", t.MAX_MODEL_BYTES), room_for("size_t")
        _native.model_encode({}, self, data, len(data), size)
        return data[:size[0]].tobytes()

    def save(self, path: Path) -> None:
        """Writes the saved form, whole or not at all."""
        _native.model_save({}, os.fsencode(path), self)

    def __reduce__(self) -> tuple[Any, ...]:
        return model_decode, (self.encode(),)


def _model(results: list[Any]) -> Model:
    model = object.__new__(Model)
    model._handle = results[1]
    return model


@documented()
def train(source: ImageLike, samples: ArrayLike, **params: Unpack[t.TrainParams]) -> Model:
    """Learns each class's colours from `samples`, rows of (x, y, label) with labels from 0."""
    given = items("samples", "sample", samples)
    return _model(_native.train(params, source, given, len(given)))


@documented()
def train_from_labels(source: ImageLike, labels: ImageLike,
                      **params: Unpack[t.TrainParams]) -> Model:
    """As train(), from an 8-bit image of labels with UNKNOWN where a pixel is no sample."""
    return _model(_native.train_from_labels(params, source, labels))


@documented()
def model_decode(data: bytes, **options: Unpack[t.Options]) -> Model:
    """Reads what Model.encode() gave."""
    content = as_bytes(data)
    return _model(_native.model_decode(options, content, len(content)))


@documented()
def model_load(path: Path, **options: Unpack[t.Options]) -> Model:
    """Reads what Model.save() or `tarsier train` wrote."""
    return _model(_native.model_load(options, os.fsencode(path)))


@documented()
def classify(source: ImageLike, model: Model, *, out: Array | None = None,
             **params: Unpack[t.ClassifyParams]) -> Array:
    """The label of the likeliest class for each pixel of an RGB or YUV image.

    If `out` is RGBA or BGRA, which the source itself may be, the labels go into its alpha.
    """
    return transform(_native.classify, params, out, source, model, format="gray8")
