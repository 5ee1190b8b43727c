"""Settings for Panda3D, the engine under Ursina. They only count if made before Ursina is imported."""

SETTINGS = """
audio-library-name null
print-pipe-types false
notify-level-device fatal
notify-level-pnmimage error
model-cache-dir
sleep-precision 0.0005
text-kerning true
"""


def configure_engine() -> None:
    from panda3d.core import loadPrcFileData  # not at the top: --help and --version need no engine

    loadPrcFileData("tumble-pack", SETTINGS)
