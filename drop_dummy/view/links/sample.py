"""A model of a short link, for its picture in the drawer."""

from common.stage import Model
from drop_dummy.link import End, Link
from drop_dummy.view.links.layout import model_from

LENGTH = 1.3  # units


def sample_of(kind: type[Link]) -> Model:
    link = kind.joining(End(at=(0, 0, 0)), End(at=(0, LENGTH, 0)))
    has_axis = "axis" in kind.model_fields
    piece, tip = model_from(link, "look"), model_from(link, "end_look")
    count = max(1, round(LENGTH / kind.piece_length))
    pieces = [piece.moved(y=n * kind.piece_length) for n in range(count) if piece]
    top = count * kind.piece_length
    model = Model.joined(pieces + ([tip.moved(y=top), tip.turned(x=180)] if tip else []))
    return model.tinted(kind.colors[0]).turned(*((-75, 20, 0) if has_axis else (0, -25, 50)))
