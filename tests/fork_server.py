"""Starts Python processes quickly, as forks of a server that has imported the libraries already.

A fork has its own arguments, environment variables, folder and streams, and it imports the pack afresh.
All forks share one hash seed, so a test that two runs agree should start one of them with env=COLD.
"""

import atexit
import contextlib
import ctypes
import functools
import gc
import importlib
import inspect
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
from pathlib import Path

# Not Ursina, which opens the sound device as it is imported.
LIBRARIES = """
    argparse calendar cloudpickle csv difflib filelock hashlib numpy numpy.random platformdirs psutil queue screeninfo statistics tomllib
    unittest.mock importlib.metadata zipfile PIL.IcoImagePlugin pydantic.main pydantic.dataclasses pydantic.type_adapter pydantic.types
    markdown_it tomlkit webbrowser direct.filter.FilterManager direct.gui.DirectGui direct.showbase.ShowBase
"""
# These are read before a fork could set them. A process that changes one is started in the ordinary way.
READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_", "PANDA")
COLD = {"PYTHONHASHSEED": "random"}
SERVER_ENV = {
    **os.environ,
    "PYTHONPATH": "",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "DISPLAY": "none",
}


def start_python(*arguments, env, stdin, stdout, stderr, cwd=None):
    """Like subprocess.Popen, for `python -m MODULE ...` or `python -P FILE ...`. The streams are open files."""
    arguments, env = list(map(str, arguments)), {"PYTHONUTF8": "1", **env}
    changed = {name for name, _ in env.items() ^ SERVER_ENV.items()} - {"PYTHONPATH"}
    if sys.platform != "linux" or any(name.startswith(READ_AT_START) for name in changed):
        command = [sys.executable, *arguments]
        return subprocess.Popen(command, env=env, cwd=cwd, stdin=stdin, stdout=stdout, stderr=stderr)
    return Fork([arguments, env, Path(cwd or ".").absolute()], [stdin, stdout, stderr])


class Fork:
    """The parts of Popen that tests use. The server reports the process's id, and later its exit status."""

    def __init__(self, request, streams):
        self.reports, their_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with their_end:
            files = [file.fileno() for file in (their_end, *streams)]
            socket.send_fds(server(), [json.dumps(request, default=os.fspath).encode()], files)
        self.pid, self.returncode = int(self.reports.recv(16)), None

    def wait(self, timeout=None):
        if self.returncode is None:
            self.reports.settimeout(timeout)
            self.returncode = int(self.reports.recv(16))
            self.reports.close()
        return self.returncode

    def poll(self):
        with contextlib.suppress(BlockingIOError):
            return self.wait(0)

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@functools.cache
def server():
    """A socket to the server, which ends when that is closed."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command = [sys.executable, "-P", __file__]
        process = subprocess.Popen(command, env=SERVER_ENV, stdin=theirs, stdout=subprocess.PIPE)
    atexit.register(lambda: (ours.close(), process.wait(), process.stdout.close()))
    return ours


def serve():
    """Fork for each request. This returns only in a fork, with the request and its three streams."""
    for name in LIBRARIES.split():
        importlib.import_module(name)
    for pattern in ("*/dri/swrast_dri.so", "*/libgallium-*.so"):  # Mesa's software renderer, old and new
        for driver in Path("/usr/lib").glob(pattern):
            with contextlib.suppress(OSError):  # it is for another processor
                ctypes.CDLL(driver)
    # Ursina calls inspect.stack() for each shader, which would search every module for these files each time.
    for name in ("importlib._bootstrap", "importlib._bootstrap_external", "runpy"):
        inspect.modulesbyfile[f"<frozen {name}>"] = name
    gc.freeze()
    requests = socket.socket(fileno=os.dup(0))
    while True:
        request, files, *_ = socket.recv_fds(requests, 1 << 17, 4)
        if not request:
            sys.exit()
        if not os.fork():  # this process forks again, and waits to report the exit status
            requests.close()
            reports, *streams = files
            if not (pid := os.fork()):
                os.close(reports)
                return *json.loads(request), streams
            for stream in streams:
                os.close(stream)
            with contextlib.suppress(OSError):  # the test may have gone
                os.write(reports, b"%d" % pid)
                os.write(reports, b"%d" % os.waitstatus_to_exitcode(os.wait()[1]))
            os._exit(0)
        for file in files:
            os.close(file)
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:  # clears away those that have ended
                pass


def run(arguments, env, folder, streams):
    """Do what Python does with these arguments."""
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    panda = sys.modules["panda3d.core"]  # it keeps its own copy of both
    for name, value in env.items():
        panda.ExecutionEnvironment.setEnvironmentVariable(name, value)
    panda.VirtualFileSystem.getGlobalPtr().chdir(panda.Filename.fromOsSpecific(folder))
    option, target, *sys.argv[1:] = arguments
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    if option == "-m":
        sys.path.insert(0, folder)
        runpy.run_module(target, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(target, run_name="__main__")


if __name__ == "__main__":
    run(*serve())
