"""The parts of guarding a bot that differ between Windows, Linux and macOS."""

import faulthandler
import os
import signal
import sys
import threading
from typing import IO, NoReturn

from common.bots.limits import MEMORY_LIMIT

if sys.platform == "win32":
    import ctypes

    # Windows's constants
    EXTENDED_LIMITS, FOREVER = 9, -1
    LIMIT_PROCESS_MEMORY, KILL_ON_CLOSE = 0x100, 0x2000
    kernel = ctypes.WinDLL("kernel32")

    def keep_descendants() -> None:
        """Put this process in a "job". All that it starts are in the job too, and end when it does."""
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint64 * 18)()  # a JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        limits[2] = KILL_ON_CLOSE | LIMIT_PROCESS_MEMORY
        # A bot cannot report its line in the middle of one huge allocation, so Windows is to refuse that.
        limits[14] = 2 * MEMORY_LIMIT * 1_000_000
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 means this process

    def exit_with_descendants() -> NoReturn:
        os._exit(0)

    def shared_event(guard: int) -> ctypes.c_void_p:
        """Windows has no signal for one process to send to another, but both can open an event by name."""
        return ctypes.c_void_p(kernel.CreateEventW(None, True, False, f"tumble-pack-bot-{guard}"))

    def request_traceback(bot: int) -> None:
        kernel.SetEvent(shared_event(os.getpid()))

    def give_traceback_on_request(guard: int, file: IO[bytes]) -> None:
        def wait() -> None:
            if kernel.WaitForSingleObject(shared_event(guard), FOREVER) == 0:
                faulthandler.dump_traceback(file)
                os._exit(1)

        threading.Thread(target=wait, daemon=True).start()

else:
    SET_CHILD_SUBREAPER = 36  # Linux's constant

    def keep_descendants() -> None:
        """On Linux, a descendant whose parent ends becomes this process's child, so it can still be found."""
        if sys.platform == "linux":
            import ctypes

            ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def exit_with_descendants() -> NoReturn:
        """The guard leads a process group, which also holds any descendant that it has lost track of."""
        os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)

    def request_traceback(bot: int) -> None:
        """Called by the guard, to make the bot say which line it is on, and end."""
        os.kill(bot, signal.SIGUSR1)

    def give_traceback_on_request(guard: int, file: IO[bytes]) -> None:
        """Called in the bot's process. It works even in the middle of one huge allocation."""
        faulthandler.register(signal.SIGUSR1, file, chain=True)
