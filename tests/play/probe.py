"""Runs a game just as `python -m GAME` does, and lets a test look inside it between frames.

Each line on standard input is a Python expression; its value goes back as a line of JSON.
"""

import dataclasses
import json
import queue
import runpy
import sys
import threading

from common.engine import configure_engine


def plain(value):
    if dataclasses.is_dataclass(value):
        return vars(value)
    return value.tolist() if hasattr(value, "tolist") else list(value)


def main():
    configure_engine()
    from common.app import App

    questions = queue.Queue()
    threading.Thread(target=lambda: [questions.put(line) for line in sys.stdin], daemon=True).start()
    real_run = App.run

    def run(app, *options):
        def answer(task):
            if not questions.empty():
                game = app.game
                names = {"app": app, "game": game, "rules": game.rules, "hud": game.hud, "frame": task.frame}
                print("ANSWER", json.dumps(eval(questions.get(), names), default=plain), flush=True)
            return task.cont

        app.base.taskMgr.add(answer, "probe", sort=60)
        real_run(app, *options)

    App.run = run
    sys.argv = sys.argv[1:]
    runpy.run_module(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
