"""How a figure is printed."""

import statistics


def row(name, figure, unit, at_most=None, at_least=None, beside=""):
    target = verdict = ""
    if at_most is not None:
        target, verdict = f"at most {at_most:.3g}", "ok" if figure <= at_most else "MISSED"
    if at_least is not None:
        target, verdict = f"at least {at_least:.3g}", "ok" if figure >= at_least else "MISSED"
    print(f"  {name:48} {figure:7.2f} {unit:4} {target:14} {verdict:7} {beside}".rstrip(), flush=True)


def slowest(times):
    """The time that only one frame in a hundred is slower than."""
    return statistics.quantiles(times, n=100, method="inclusive")[-1]
