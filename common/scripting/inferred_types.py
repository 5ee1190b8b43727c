"""Lets a thing's class say `mass = 8` or `taken = False`, where pydantic by itself would demand a type."""

from typing import Any, ClassVar

from pydantic._internal._model_construction import ModelMetaclass

from common.kinematics import Vec

# The type that a key gets from its default value. A value of any other type is shared by the whole class.
INFERRED_TYPES: dict[type, Any] = {
    **{kind: kind for kind in (bool, str, Vec)},
    **dict.fromkeys((int, float), int | float),
    **dict.fromkeys((tuple, list, dict, set, type(None)), Any),
}
READABLE_KEYS = ("friction", "bounce", "drag")  # mods read these from a class, like its other attributes
SHARED: Any = ClassVar[Any]


class TypeInferring(ModelMetaclass):
    """A metaclass: Python calls it to make each class, so it can add the types that were left out."""

    making = 0  # how many classes pydantic is making just now

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any) -> Any:
        types = namespace.setdefault("__annotations__", {})
        inherited = {key: field for base in bases for key, field in getattr(base, "model_fields", {}).items()}
        for key, value in namespace.items():
            if key not in inherited and any(isinstance(getattr(base, key, 0), property) for base in bases):
                types[key] = SHARED  # such as a tile's own `position`; as a key, it would never be seen
            if key in types or key.startswith(("_", "model_")) or hasattr(value, "__get__"):
                continue  # it has a type, or is private, or is a method or a property
            if key in inherited:
                types[key] = inherited[key].rebuild_annotation()
            elif not any(key in getattr(base, "__class_vars__", ()) for base in bases):
                is_key = not key.isupper() and not any(hasattr(base, key) for base in bases)
                types[key] = INFERRED_TYPES.get(type(value), SHARED) if is_key else SHARED
        TypeInferring.making += 1
        try:
            return super().__new__(cls, name, bases, namespace, **options)
        finally:
            TypeInferring.making -= 1

    def __getattr__(cls, name: str) -> Any:
        """Lets `Ball.bounce` give that key's default. Pydantic must not see it as it makes a subclass."""
        if name in READABLE_KEYS and not TypeInferring.making and name in cls.model_fields:
            return cls.model_fields[name].default
        return super().__getattr__(name)  # type: ignore[misc]

    def __setattr__(cls, name: str, value: Any) -> None:
        """Lets `Ball.bounce = 1` change that key's default."""
        if name in READABLE_KEYS and not TypeInferring.making and name in cls.model_fields:
            cls.model_fields[name].default = value
            cls.model_rebuild(force=True)
        else:
            super().__setattr__(name, value)
