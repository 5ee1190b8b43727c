"""Ursina's habits, colours and model files, with no window. tests/play/test_plain_ursina.py has the rest."""

import base64
import json
import struct

import numpy as np
import pytest
import ursina
from PIL import Image
from pydantic import TypeAdapter
from pytest import approx
from ursina import Entity, color

from common import theme
from common.faults import ModError
from common.stage import box
from common.stage.looks import as_look
from common.things import Color
from common.window.plain_ursina import meshes
from common.window.plain_ursina.assets import ASSETS, AssetError
from common.window.plain_ursina.loading import forget_files
from tests.helpers import command
from tests.mods import using, write_mod

CORNERS = np.float32([(1, 0, 2), (3, 0, 2), (1, 4, 2)])  # anticlockwise from +z, which is a file's front


@pytest.fixture
def assets(tmp_path):
    folder = tmp_path / "kit é" / "assets"
    (folder / "Textures").mkdir(parents=True)
    Image.new("RGB", (3, 5), "lime").save(folder / "Textures" / "color map.png")
    forget_files()
    with using(folder.parent):
        yield folder
    forget_files()


def parts_of(name):
    parts = Entity(model=name).model.findAllMatches("**/+GeomNode")
    return [(part, meshes.rows_of(part.node().getGeom(0))) for part in parts]


def faces_outward(rows):
    """Whether Ursina draws the side of each triangle that its normal is on."""
    a, b, c = (rows[corner::3, meshes.POINT] for corner in range(3))
    return ((np.cross(c - a, b - a) * rows[::3, meshes.NORMAL]).sum(1) > 0).all()


def write_gltf(file, material, node=(), **more):
    arrays = [CORNERS, np.float32([(0, 0, 1)] * 3), np.float32([(0, 1), (1, 1), (0, 0)])]
    arrays.append(np.uint16([(65535, 14263, 0, 65535)] * 3))  # vertex colours, as Blender writes them
    data, starts = b"".join(a.tobytes() for a in arrays), np.cumsum([0, *(a.nbytes for a in arrays)]).tolist()
    kinds = [(5126, "VEC3"), (5126, "VEC3"), (5126, "VEC2"), (5123, "VEC4")]
    attributes = {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "COLOR_0": 3}
    contents = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, **dict(node)}],
        "meshes": [{"primitives": [{"attributes": attributes, "material": 0}]}],
        "materials": [material],
        "accessors": [
            {"bufferView": n, "count": 3, "componentType": kind, "type": shape}
            for n, (kind, shape) in enumerate(kinds)
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": at, "byteLength": a.nbytes}
            for a, at in zip(arrays, starts, strict=False)
        ],
        "buffers": [{"byteLength": len(data)}],
        **more,
    }
    if file.suffix == ".gltf":
        contents["buffers"][0]["uri"] = "the%20data.bin"
        file.with_name("the data.bin").write_bytes(data)
        file.write_text(json.dumps(contents))
    else:
        text = json.dumps(contents).encode()
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
        )
        file.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def textured(uri):
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    return {"material": material, "textures": [{"source": 0}], "images": [{"uri": uri}]}


@pytest.mark.parametrize(("name", "mirror"), [("Thing.GLB", 1), ("thing.gltf", -1)])
def test_gltf_keeps_its_size_its_handedness_and_its_colours(assets, name, mirror):
    material = {"pbrMetallicRoughness": {"baseColorFactor": [0.5**2.2, 1, 1, 0.4]}, "alphaMode": "BLEND"}
    write_gltf(assets / name, material, {"scale": [2 * mirror, 2, 2], "translation": [0, 1, 0]})
    [(part, rows)] = parts_of("thing")
    assert {*map(tuple, rows[:, meshes.POINT])} == {
        (2 * mirror, 1, -4),
        (6 * mirror, 1, -4),
        (2 * mirror, 9, -4),
    }
    assert rows[0, meshes.NORMAL] == approx((0, 0, -1)) and faces_outward(rows)
    assert rows[0, 6:10] == approx((0.5, 0.5, 0, 0.4), abs=0.01) and part.getTransparency()


def test_gltf_finds_its_texture_inside_beside_or_by_its_name_alone(assets):
    inside = base64.b64encode((assets / "Textures" / "color map.png").read_bytes()).decode()
    uris = [f"data:image/png;base64,{inside}", "Textures/color%20map.png", "C:/Users/Artist/COLOR MAP.png"]
    for number, uri in enumerate(uris):
        write_gltf(assets / f"{number}.glb", **textured(uri))
        [(part, rows)] = parts_of(f"{number}.glb")
        assert part.getTexture().getYSize() == 5
        assert rows[rows[:, 1] == 4, meshes.UV].tolist() == [[0, 1]]  # the picture is the right way up


def test_an_obj_has_its_materials_and_its_concave_faces(assets):
    lines = [
        "mtllib my kit.mtl",
        "v 0 0 1",
        "v 4 0 1",
        "v 4 4 1",
        "v 2 1 1 1 0 0",
        "v 0 4 1",
        "vt 0 1",
        "vn 0 0 1",
    ]
    lines += ["usemtl paint", "f 1//1 2//1 3//1 4//1 5//1", "usemtl picture", "f\t-5/1 -4/1 -3/1"]
    (assets / "hut.obj").write_text("\ufeff" + "\r\n".join(lines), "utf-8", newline="")
    materials = "# Blender MTL File\nnewmtl paint\nKd 0.2176 1 1\nnewmtl picture\nKd 0.8 0.8 0.8\n"
    (assets / "my kit.mtl").write_text(materials + "map_Kd -s 1 1 1 C:\\\\art\\\\color map.png")
    (_, painted), (part, pictured) = sorted(parts_of("hut"), key=lambda pair: pair[0].hasTexture())
    assert painted[:, 0].min() == -4 and faces_outward(painted) and len(painted) == 9
    assert painted[0, meshes.NORMAL] == approx((0, 0, 1)) and pictured[0, meshes.NORMAL] == approx((0, 0, 1))
    assert {*map(tuple, painted[:, meshes.RGB].round(2))} == {(0.5, 1, 1), (0.5, 0, 0)}
    assert part.getTexture().getYSize() == 5 and pictured[:, meshes.RGB].min() == 1


def test_an_obj_without_its_mtl_is_white_and_says_so(assets, monkeypatch):
    monkeypatch.setattr(ASSETS, "notify", (notices := []).append)
    (assets / "bare.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3")
    assert parts_of("bare")[0][1][:, meshes.RGB].min() == 1 and '"gone.mtl"' in notices[0]


def test_a_file_that_cannot_be_used_is_named_and_none_is_run(assets):
    (assets / "trap.ursinamesh").write_text(f"open({str(assets / 'ran')!r}, 'w')")
    for name in ("cut.glb", "cut.png", "old.bam", "art.blend", "empty.obj"):
        (assets / name).write_bytes(b"glTF")
    write_gltf(assets / "small.glb", {}, extensionsRequired=["KHR_draco_mesh_compression"])
    write_gltf(assets / "lost.glb", **textured("skin.png"))
    before = set(assets.parent.rglob("*"))
    for options, message in [
        *(({"model": name}, "There is no model") for name in ("trap", "trap.ursinamesh", "old", "art")),
        ({"model": "cub"}, 'Did you mean "cube"'),
        ({"model": "cut"}, "cut.glb cannot be read"),
        ({"model": "empty"}, "empty.obj has no faces"),
        ({"model": "small"}, "small.glb is compressed"),
        ({"model": "lost"}, 'lost.glb needs "skin.png"'),
        ({"model": "cube", "texture": "cut"}, "cut.png cannot be read"),
        ({"model": "cube", "texture": "smiley"}, 'There is no picture "smiley"'),
    ]:
        with pytest.raises(AssetError, match=message):
            Entity(**options)
    assert set(assets.parent.rglob("*")) == before


def test_each_format_of_picture_and_each_built_in_model_loads(assets):
    for ending in ("png", "jpg", "webp", "gif", "bmp", "tga", "tif"):
        Image.new("RGB", (6, 7)).save(assets / f"{ending}.{ending}")
        assert Entity(model="quad", texture=ending).texture.height == 7
    names = [file.stem for file in ursina.application.internal_models_compressed_folder.iterdir()]
    assert len(names) > 10 and all(Entity(model=name).model.getTightBounds() for name in names)
    assert faces_outward(parts_of(ursina.Cone(5))[0][1])


@pytest.mark.parametrize("orange", ["#ff8000", color.orange, (1, 0.5, 0), color.rgb(255, 128, 0)])
def test_a_colour_may_be_written_in_any_way(orange):
    wanted = approx((1, 0.5, 0, 1), abs=0.01)
    assert box(1, 1, 1).painted(orange).colors[0] == wanted and tuple(Entity(color=orange).color) == wanted
    assert theme.mix(orange, "red", 0) == "#ff8000ff" and theme.faded(orange, 0.2) == "#ff800033"


def test_a_color_key_takes_an_ursina_colour():
    assert TypeAdapter(Color).validate_python(color.orange) == "#ff8000"


def test_a_look_that_is_no_entity_is_blamed_on_its_method():
    class Statue:
        def look(self):
            return "cube"

    with pytest.raises(ModError, match=r"look\(\) should return an Entity.*It gave 'cube'") as caught:
        as_look(Statue().look(), Statue())
    assert (caught.value.file, caught.value.line) == (__file__, Statue.look.__code__.co_firstlineno)


TUTORIAL = """from ursina import *
from common.stage import Glow, Solid, disc
from ragdoll_maze.maze import Tile
app = Ursina(title="mine")
window.color, window.fps_counter.enabled, camera.fov = color.black, False, 60
sign = Text("0", position=window.top_left, background=True)
Button("Go"), Sky(), DirectionalLight(), EditorCamera(), Solid("cube", gloss=1), Glow(disc(1))
music = Audio("sine", loop=True)
invoke(print, "a timer ran", delay=0.01)
class Bell(Tile):
    characters = "B"
    def on_step(self, run):
        assert time.dt == 1 / 120 and not held_keys["g"] and not mouse.x
        sign.text = str(run.time)
        destroy(Entity(model="cube", collider="box"), delay=1)
        Audio("noise").fade_out()
        assert len(scene.entities) < 3 and not application.sequences
app.run()
"""


def test_a_tutorials_habits_are_silent_without_a_window(tmp_path):
    write_mod(tmp_path, {"ragdoll_maze/entities/bell.py": TUTORIAL, "ragdoll_maze/mazes/b.txt": "#SBG#"})
    result = command("ragdoll_maze", "b", "--mod", tmp_path, "--headless", "--seconds", 0.1)
    assert (result.returncode, result.stderr, len(result.stdout.splitlines())) == (0, "", 1)


@pytest.mark.parametrize("line", ['Entity(color="redd")', "theme.mix(5, 6, 0)", 'Audio("tune.ogg")'])
def test_a_bad_colour_or_a_missing_sound_is_blamed_on_its_line(tmp_path, line):
    write_mod(
        tmp_path, {"ragdoll_maze/entities/x.py": f"from ursina import *\nfrom common import theme\n{line}"}
    )
    output = command("ragdoll_maze", "classic", "--mod", tmp_path, "--check").stdout
    assert "entities/x.py, line 3" in output and (
        "is not a colour" in output or 'no sound "tune.ogg"' in output
    )


def test_assets_are_found_beneath_a_folder_with_git_in_its_name(tmp_path):
    mod = write_mod(tmp_path / "me.github.io" / "mine", {"assets/hum.wav": "", ".git/hiss.wav": ""})
    forget_files()
    with using(mod):
        assert ASSETS.search("hum", ".wav") and not ASSETS.search("hiss", ".wav")
    forget_files()
