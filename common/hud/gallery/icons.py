"""The pack's icons, and how they are drawn.

An icon is a list of shapes on a grid of 24 by 24, with y downwards:
    line x,y x,y ...    fill x,y x,y x,y ...    disc x,y,radius    ring x,y,radius    arc x,y,radius,from,to
An arc's angles are degrees clockwise from the right. `cut` before a shape rubs it out.
"""

import math

from PIL import Image, ImageDraw

GRID = 24
STROKE = 2.2  # grid units across
OVERSAMPLING = 4  # icons are drawn this many times too large and then shrunk, which smooths their edges

ICONS = {
    "play": "fill 7.5,4.5 19.5,12 7.5,19.5; line 7.5,4.5 19.5,12 7.5,19.5 7.5,4.5",
    "pause": "fill 6,4 10,4 10,20 6,20; fill 14,4 18,4 18,20 14,20",
    "menu": "line 4,6 20,6; line 4,12 20,12; line 4,18 20,18",
    "grid": "fill 3,3 11,3 11,11 3,11; fill 13,3 21,3 21,11 13,11; fill 3,13 11,13 11,21 3,21; disc 17,17,4",
    "left": "line 15,5 8,12 15,19",
    "right": "line 9,5 16,12 9,19",
    "up": "line 5,15 12,8 19,15",
    "down": "line 5,9 12,16 19,9",
    "close": "line 6,6 18,18; line 18,6 6,18",
    "plus": "line 12,5 12,19; line 5,12 19,12",
    "minus": "line 5,12 19,12",
    "tick": "line 5,13 10,18 19,7",
    "undo": "line 9,4 4,9 9,14; line 4,9 14.5,9; arc 14.5,14.5,5.5,-90,90; line 14.5,20 10,20",
    "redo": "line 15,4 20,9 15,14; line 20,9 9.5,9; arc 9.5,14.5,5.5,90,270; line 9.5,20 14,20",
    "copy": "line 9,9 21,9 21,21 9,21 9,9; line 5,15 3,15 3,3 15,3 15,5",
    "paste": "line 8,5 5,5 5,21 19,21 19,5 16,5; fill 8,2 16,2 16,8 8,8",
    "share": "disc 18,5,3.2; disc 5.5,12,3.2; disc 18,19,3.2; line 18,5 5.5,12 18,19",
    "pointer": "fill 5,2 19.5,13.5 13,14.5 16.5,21 13.5,22.5 10,16 5,20",
    "several": "line 3,8 3,3 8,3; line 16,3 21,3 21,8; line 21,16 21,21 16,21; line 8,21 3,21 3,16",
    "magnet": "arc 12,13,7,0,180; line 5,13 5,4; line 19,13 19,4; line 3,4 7,4; line 17,4 21,4",
    "turn": "arc 12,12,8,20,320; line 20,3.5 20,9 14.5,9; line 20,9 18.1,6.9",
    "tilt": "line 12,3 21,8 21,16 12,21 3,16 3,8 12,3; line 3,8 12,12.5 21,8; line 12,12.5 12,21",
    "restart": "arc 12,12,8,-140,160; line 4,3.5 4,9 9.5,9; line 4,9 5.9,6.9",
    "search": "ring 10.5,10.5,6.5; line 15.5,15.5 20.5,20.5",
    "folder": "line 3,19 3,5 9,5 11.5,8 21,8 21,19 3,19",
    "save": "line 12,3 12,15; line 7,10 12,15 17,10; line 4,16 4,20 20,20 20,16",
    "bin": "line 4,6.5 20,6.5; line 9,6.5 9,3.5 15,3.5 15,6.5; line 6,6.5 7,21 17,21 18,6.5",
    "pencil": "line 4,20 5,15 16.5,3.5 20.5,7.5 9,19 4,20; line 13.5,6.5 17.5,10.5",
    "flask": "line 8,3 16,3; line 9.5,3 9.5,9 4,20.5 20,20.5 14.5,9 14.5,3; fill 6.5,15 17.5,15 20,20 4,20",
    "book": "line 12,6.5 8,4.5 2.5,4.5 2.5,18 8,18 12,20 16,18 21.5,18 21.5,4.5 16,4.5 12,6.5 12,20",
    "gear": "disc 12,12,7.5; fill 10,2 14,2 14,22 10,22; fill 19.7,5.3 21.7,8.7 4.3,18.7 2.3,15.3;"
    "fill 4.3,5.3 2.3,8.7 19.7,18.7 21.7,15.3; cut disc 12,12,3.3",
    "robot": "line 4,8 20,8 20,20 4,20 4,8; line 12,8 12,4; disc 12,3.5,2; disc 9,14,1.8; disc 15,14,1.8",
    "puzzle": "fill 3,7 17,7 17,21 3,21; disc 10,5,3; disc 19,14,3; cut disc 4.5,14,2.6",
    "route": "disc 5,19,3; line 5,19 5,12 19,12 19,5; disc 19,5,3",
    "flag": "line 6,21 6,3; fill 6,2.5 20,8 6,13.5",
    "star": "fill 12,1.5 15.3,8.3 22.8,9.3 17.3,14.6 18.7,22 12,18.4 5.3,22 6.7,14.6 1.2,9.3 8.7,8.3",
    "lock": "fill 5,10.5 19,10.5 19,21 5,21; arc 12,7.5,4,180,360; line 8,7.5 8,11; line 16,7.5 16,11",
    "clock": "ring 12,12,9; line 12,7 12,12 15.5,14",
    "camera": "line 3,19.5 3,7.5 7,7.5 9,4.5 15,4.5 17,7.5 21,7.5 21,19.5 3,19.5; ring 12,13,3.2",
    "film": "line 2.5,6 15.5,6 15.5,18 2.5,18 2.5,6; fill 15.5,12 22.5,6.5 22.5,17.5",
    "move": "line 12,3 12,21; line 3,12 21,12; line 9,6 12,3 15,6; line 9,18 12,21 15,18;"
    "line 6,9 3,12 6,15; line 18,9 21,12 18,15",
    "expand": "line 4,9 4,4 9,4; line 15,4 20,4 20,9; line 20,15 20,20 15,20; line 9,20 4,20 4,15",
    "keys": "line 2,6 22,6 22,18 2,18 2,6; disc 7,10,1.2; disc 12,10,1.2; disc 17,10,1.2; line 8,14 16,14",
    "power": "arc 12,13,8,-50,230; line 12,3 12,12",
    "person": "disc 12,7,4.2; disc 12,21,8; cut fill 0,21 24,21 24,24 0,24",
    "list": "line 9,6 21,6; line 9,12 21,12; line 9,18 21,18; disc 4,6,1.6; disc 4,12,1.6; disc 4,18,1.6",
    "dice": "line 4,4 20,4 20,20 4,20 4,4; disc 8.5,8.5,1.6; disc 12,12,1.6; disc 15.5,15.5,1.6",
    "warning": "line 12,3.5 22,20.5 2,20.5 12,3.5; line 12,10 12,14; disc 12,17.3,1.3",
}


def square(x: float, y: float, radius: float) -> tuple[float, float, float, float]:
    return x - radius, y - radius, x + radius, y + radius


def draw_icon(icon: str, pixels: int) -> Image.Image:
    """A white icon on a clear square. `icon` is a name in ICONS, or a list of shapes of your own."""
    mask = Image.new("L", (pixels * OVERSAMPLING,) * 2)
    pen, scale = ImageDraw.Draw(mask), mask.width / GRID
    for shape in ICONS.get(icon, icon).split(";"):
        ink = 0 if "cut" in shape else 255
        kind, *places = shape.replace("cut", "").split()
        points = [tuple(map(float, place.split(","))) for place in places]
        if kind in ("ring", "arc"):
            x, y, radius, start, end = (*points[0], 0, 360)[:5]
            angles = (math.radians(start + (end - start) * step / 32) for step in range(33))
            points = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
        points = [tuple(number * scale for number in point) for point in points]
        if kind == "fill":
            pen.polygon(points, ink)
        elif kind == "disc":
            pen.ellipse(square(*points[0]), ink)
        else:
            pen.line(points, ink, round(STROKE * scale))
            for point in points:  # round ends and corners
                pen.ellipse(square(point[0], point[1], max(0, STROKE * scale / 2 - 0.5)), ink)
    picture = Image.new("RGBA", (pixels, pixels), "white")
    picture.putalpha(mask.reduce(OVERSAMPLING))
    return picture
