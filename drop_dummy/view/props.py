"""The props that Drop Dummy's worlds can use, besides those of common/worlds/props.py."""

from drop_dummy.view.places import playground, rooftop, workshop

PROPS = {make.__name__: make for place in (playground, workshop, rooftop) for make in place.PROPS}
