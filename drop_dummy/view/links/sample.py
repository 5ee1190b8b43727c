"""A model of a short link, for its picture in the drawer."""

from dataclasses import replace

from common.stage import Model
from drop_dummy.link import End, Link
from drop_dummy.rules.links.making import has_axis
from drop_dummy.view.links.layout import model_from

LENGTH = 1.3  # units


def sample_of(kind: type[Link]) -> Model:
    link = kind.joining(End(at=(0, 0, 0)), End(at=(0, LENGTH, 0)))
    count, models = max(1, round(LENGTH / kind.piece_length)), []
    if piece := model_from(link, "look"):
        piece = replace(piece, points=piece.points * (1, LENGTH / count / kind.piece_length, 1))
        models += [piece.moved(y=LENGTH * n / count) for n in range(count)]
    if tip := model_from(link, "end_look"):
        models += [tip.moved(y=LENGTH), tip.turned(x=180)]
    rotation = (-75, 20, 0) if has_axis(kind) else (0, -25, 50)
    return Model.joined(models).tinted(kind.colors[0]).turned(*rotation)
