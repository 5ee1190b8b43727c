"""Requests to Linux's window system, X11, that Panda3D cannot make."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int, c_long, c_ulong, c_void_p

CARDINAL, CLIENT_MESSAGE, TO_WINDOW_MANAGER = 6, 33, 0x180000  # X11's constants
REPLACE = 0  # X11's PropModeReplace
BITS = 32  # in each number that is sent


class ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 17),  # five are used, and the rest pad it to the size of any event
    )


@contextmanager
def connection() -> Iterator[tuple[ctypes.CDLL, c_void_p]]:
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = c_void_p
    display = c_void_p(x11.XOpenDisplay(None))
    try:
        yield x11, display
    finally:
        x11.XCloseDisplay(display)


def set_numbers(window_id: int, name: bytes, numbers: list[int]) -> None:
    """Give a window a property that is a list of whole numbers."""
    with connection() as (x11, display):
        atom = c_ulong(x11.XInternAtom(display, name, False))
        data = (c_ulong * len(numbers))(*numbers)
        window, kind = c_ulong(window_id), c_ulong(CARDINAL)
        x11.XChangeProperty(display, window, atom, kind, BITS, REPLACE, data, len(numbers))


def has_window_manager() -> bool:
    with connection() as (x11, display):
        atom = x11.XInternAtom(display, b"WM_S%d" % x11.XDefaultScreen(display), False)
        return bool(x11.XGetSelectionOwner(display, c_ulong(atom)))


def ask_for_fullscreen(window_id: int, on: bool) -> None:
    with connection() as (x11, display):
        state = x11.XInternAtom(display, b"_NET_WM_STATE", False)
        message = ClientMessage(type=CLIENT_MESSAGE, window=window_id, message_type=state, format=BITS)
        message.data[:2] = (on, x11.XInternAtom(display, b"_NET_WM_STATE_FULLSCREEN", False))
        root = c_ulong(x11.XDefaultRootWindow(display))
        x11.XSendEvent(display, root, False, c_long(TO_WINDOW_MANAGER), ctypes.byref(message))
