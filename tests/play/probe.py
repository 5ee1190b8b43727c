"""Runs a game just as `python -m GAME` does, and lets a test look inside it between frames.

Each line on standard input is a Python expression; its value goes back as a line of JSON.
With DRAW_EVERY=N it plays every frame but draws only one in N, and any that is wanted as a picture.
"""

import dataclasses
import itertools
import json
import os
import queue
import runpy
import sys
import threading
import traceback

from common.window.engine import start_engine


def plain(value):
    if dataclasses.is_dataclass(value):
        return vars(value)
    return value.tolist() if hasattr(value, "tolist") else list(value)


def draw_seldom(app, every):
    engine, take_picture, frames = app.base.graphicsEngine, app.display.picture, itertools.count()

    def set_drawing(on):
        for output in engine.windows:
            output.setActive(on)

    def before_drawing(task):
        set_drawing(next(frames) % every == 0)
        return task.cont

    def picture():
        set_drawing(True)
        engine.renderFrame()
        return take_picture()

    app.display.picture = picture
    app.base.taskMgr.add(before_drawing, "draw seldom", sort=48)


def main():
    start_engine(sound=True)
    from common.app.app import App

    questions = queue.Queue()
    real_run = App.run

    def run(app, *options):
        def listen():
            for line in sys.stdin:
                questions.put(line)
                app.idle.wake()

        def film(folder, every):
            def save(task):
                if task.frame % every == 0:
                    app.display.picture().save(f"{folder}/{task.frame:06}.bmp")
                return task.cont

            app.base.taskMgr.add(save, "film", sort=59)

        frames = itertools.count()

        def answer(task):
            frame = next(frames)
            if not questions.empty():
                names = {"app": app, "fault": app.session.fault, "frame": frame, "film": film}
                if app.session.rules and (game := app.game):
                    names |= {
                        "game": game,
                        "rules": game.rules,
                        "hud": app.menu if app.menu.page else game.hud,
                    }
                try:
                    print("ANSWER", json.dumps(eval(questions.get(), names), default=plain), flush=True)
                except Exception:  # the game would take it for a mod's fault, and wait
                    traceback.print_exc()
                    os._exit(1)
            return task.cont

        app.base.taskMgr.add(answer, "probe", sort=60)
        if every := int(os.environ.get("DRAW_EVERY", 0)):
            draw_seldom(app, every)
        threading.Thread(target=listen, daemon=True).start()
        real_run(app, *options)

    App.run = run
    sys.argv = sys.argv[1:]
    runpy.run_module(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
