"""One thing by itself on a stand, for its picture in the drawer or in the editor's palette."""

import re
from dataclasses import replace

from common.stage import Model, Solid
from common.stage.looks import as_look
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link
from drop_dummy.parts import Part
from drop_dummy.rules.links.making import has_axis
from drop_dummy.view.faces import face_entity
from drop_dummy.view.links.layout import model_from

LENGTH = 1.3  # units, of a link

Kind = type[Body] | type[Fitting] | type[Link]


def name_of(kind: Kind) -> str:
    """Its label, or else its class's name in words: WreckingBall gives "Wrecking ball"."""
    return kind.label or re.sub("(?<=[a-z])[A-Z]", lambda capital: " " + capital[0].lower(), kind.__name__)


def short_piece_of(link: Link) -> Model:
    count, models = max(1, round(LENGTH / link.piece_length)), []
    if piece := model_from(link, "look"):
        piece = replace(piece, points=piece.points * (1, LENGTH / count / link.piece_length, 1))
        models += [piece.moved(y=LENGTH * n / count) for n in range(count)]
    if tip := model_from(link, "end_look"):
        models += [tip.moved(y=LENGTH), tip.turned(x=180)]
    rotation = (-75, 20, 0) if has_axis(type(link)) else (0, -25, 50)
    return Model.joined(models).tinted(link.colors[0]).turned(*rotation)


def put_on_stand(thing: Body | Fitting | Link, stand: Solid) -> None:
    if isinstance(thing, Link):
        Solid(short_piece_of(thing), parent=stand)
        return
    made, scale = thing.look(), 1.0
    parts: list[Part | None] = []
    if isinstance(thing, Body):
        stand.rotation = (0, 0, 0) if thing.key else thing.rotation
        scale = thing.scale
        parts = list(thing.assembly().parts) if isinstance(made, list | tuple) else []
    looks = list(zip(made, parts, strict=False)) if parts else [(made, None)]
    face = thing.face_on() if isinstance(thing, Body) else None
    for number, (look, part) in enumerate(looks):
        holder = Solid(parent=stand, scale=scale)
        if part:
            holder.position = part.position
            holder.turn_to(part.rotation)
        if isinstance(look, Model):
            look = Solid(look, color=thing.color or thing.colors[0])
        if entity := as_look(look, thing):
            entity.parent = holder
        if face and face[0] == number:
            face_entity(face[1]).parent = holder
