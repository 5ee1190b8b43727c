"""Panda3D's double-precision vectors. For sums on one body at a time, they are far quicker than numpy."""

from panda3d.core import LMatrix3d as Matrix
from panda3d.core import LQuaterniond as Quaternion
from panda3d.core import LVector3d as Vector

__all__ = ["Matrix", "Quaternion", "Vector"]
