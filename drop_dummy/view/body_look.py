"""One body's look: Models, which are drawn together with their copies, and Entities, which are moved here."""

from collections import defaultdict
from typing import Any

from common.faults import ModError
from common.rotations import UPRIGHT, Array
from common.scripting.game_object import ask_for_look, has_hook
from common.stage import Model, Solid
from common.stage.looks import as_look, flash
from drop_dummy.body import Part
from drop_dummy.parts import are_numbers, joined
from drop_dummy.rules.actor import Actor

HOVER_FLASH = 0.2  # how much whiter an Entity is under the pointer


def face_of(actor: Actor) -> tuple[int, float] | None:
    """The rigid piece that has the body's face, and the face's radius."""
    if (face := actor.body.face_on()) is None:
        return None
    if not are_numbers(face, 2) or not isinstance(face[0], int):
        message = f"face_on() should return a part's number and a radius, such as (1, 0.3). It gave {face!r}."
        raise ModError.at(type(actor.body), message, "face_on")
    piece_of = actor.assembly.piece_of  # a kind of ragdoll may have fewer parts than a ragdoll
    return (piece_of[face[0]], face[1] * actor.body.scale) if 0 <= face[0] < len(piece_of) else None


class BodyLook:
    def __init__(self, actor: Actor) -> None:
        body, (parts, pieces, piece_of, _) = actor.body, actor.assembly
        self.body, self.origin, self.scale = body, actor.origin, body.scale
        made = ask_for_look(body)
        if not are_numbers([self.scale], 1):
            raise ModError.at(type(body), f"scale should be one number, not {self.scale!r}", "scale")
        for_each_part = isinstance(made, list | tuple)
        if made is None or (for_each_part and len(made) > len(parts)):
            gave = "nothing: is `return` missing?" if made is None else f"{len(made)} for {len(parts)}."
            wanted = "a Model or an Entity, a list with one for each part, or [] to be unseen"
            raise ModError.at(type(body), f"look() should return {wanted}. It gave {gave}", "look")
        self.face = face_of(actor) if made != [] else None
        if not for_each_part:  # it is placed at the body's own origin
            made, parts = [made], (parts[0]._replace(position=(0, 0, 0), rotation=UPRIGHT),)

        self.holders: dict[int, Solid] = {}  # by piece; each follows its piece, and carries its Entities
        self.tinted: list[Solid] = []
        models: defaultdict[int, list[tuple[Model, Part]]] = defaultdict(list)
        entities = []
        for look, part, piece in zip(made, parts, piece_of, strict=False):
            if isinstance(look, Model) and not has_hook(type(body), "animate"):
                models[piece].append((look, part))
            else:
                entities.append(self._hold(look, piece, part.seen_from(pieces[piece])))
        self.entity = entities if for_each_part else entities and entities[0]  # what animate() is given
        self.models = {piece: self._join(found, pieces[piece]) for piece, found in models.items()}

    def suits(self, actor: Actor) -> bool:
        """Whether it is still a body's look. Models can be used again after a reset, but Entities cannot."""
        return actor.body is self.body or (actor.origin == self.origin and not self.holders)

    def _hold(self, look: Any, piece: int, offset: Part) -> Any:
        if isinstance(look, Model):
            look = Solid(look, gloss=self.body.gloss)
            self.tinted.append(look)
        if entity := as_look(look, self.body):
            if piece not in self.holders:
                self.holders[piece] = Solid()
            entity.parent = Solid(parent=self.holders[piece], position=offset.position, scale=self.scale)
            entity.parent.turn_to(offset.rotation)
        return entity

    def _join(self, models: list[tuple[Model, Part]], piece: Part) -> Model:
        if models[0][1] == piece:
            return models[0][0]
        return joined(tuple((model, part.seen_from(piece)) for model, part in models), self.scale)

    def refresh(self, poses: Array, time: float, hovered: bool) -> None:
        for piece, holder in self.holders.items():
            holder.setPos(*poses[piece, :3])
            holder.turn_to(poses[piece, 3:].tolist())
            flash(holder, HOVER_FLASH if hovered else 0)
        self.body.animate(self.entity, time)

    def remove(self) -> None:
        for holder in self.holders.values():
            holder.remove()
