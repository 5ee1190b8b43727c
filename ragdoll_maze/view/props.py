"""The maze's own props, which a world file can scatter round it."""

from common.stage import Model
from common.worlds.props import MakeProp, blob, block, glowing, sheet, tower

SOCKET = "#17101f"


def eyes(apart: float, size: float, y: float, z: float, sides: int) -> Model:
    """Two flat shapes on the front of something round, tipped up towards the camera."""
    eye = tower((size, 0), sides=sides).turned(x=-60)
    return eye.moved(-apart, y, z) + eye.moved(apart, y, z)


def skull(color: str = "#e6dcc4") -> Model:
    dome = tower((0.24, 0.16), (0.33, 0.38), (0.2, 0.58), sides=6)
    jaw = block(0.28, 0.2, 0.3).moved(z=-0.14).without_side((0, 0, 1))
    return (dome + jaw).painted(color) + eyes(0.12, 0.095, 0.38, -0.31, 4).painted(SOCKET)


def bone(color: str = "#e6dcc4") -> Model:
    end = sheet((0.25, 0.02, 0), (0.42, 0.02, 0.16), (0.48, 0.02, 0.05), (0.42, 0.02, -0.16))
    shaft = sheet((-0.35, 0.02, -0.05), (0.35, 0.02, -0.05), (0.35, 0.02, 0.05), (-0.35, 0.02, 0.05))
    return (shaft + end + end.turned(y=180)).painted(color)


def grave(color: str = "#8d88a3") -> Model:
    stone = block(0.8, 0.85, 0.24) + block(0.24, 0.25, 0.8, 0.45).turned(y=90).moved(y=0.85)
    mound = block(0.75, 0.1, 1.2, 0.85).moved(z=-0.75).painted(color).shaded(0.45)
    return stone.turned(x=8, z=5).painted(color).grounded(1, 0.55) + mound


def candles(color: str = "#ffb454") -> Model:
    candle = tower((0.09, -0.3), (0.08, 0.4), sides=4).painted("#e6dcc4")
    candle += glowing(blob(0.08, 0.26, 4).moved(y=0.4).painted(color))
    return candle + candle.moved(0.26, -0.14, 0.06) + candle.moved(0.08, -0.22, -0.24)


def pumpkin(color: str = "#e87a22") -> Model:
    body = tower((0.34, 0), (0.52, 0.24), (0.38, 0.56), (0, 0.6), sides=7).turned(y=26)
    stalk = tower((0.08, 0.55), (0.04, 0.78), sides=3).painted("#4a6a2a")
    grin = sheet((0, 0.23, -0.53), (-0.27, 0.35, -0.45), (0, 0.31, -0.5), (0.27, 0.35, -0.45))
    face = (eyes(0.16, 0.12, 0.47, -0.42, 3) + grin).painted("#ffe27a").shaded(2)
    return body.painted(color).grounded(0.6) + stalk + face


def stalagmite(color: str = "#8fb4f0") -> Model:
    spike = tower((0.55, -0.3), (0.3, 0.9), (0, 2.3), rough=0.2)
    return (spike + spike.scaled(0.55).moved(0.6, 0, -0.25)).painted(color).grounded(2, 0.45)


PROPS: dict[str, MakeProp] = {
    make.__name__: make for make in (skull, bone, grave, candles, pumpkin, stalagmite)
}
