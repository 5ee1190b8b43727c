"""What the window adds to a round of generated holes: Endless's best total, and two buttons in the menu."""

import re
from functools import partial

from common.app.session import Session
from common.folders import unused, write_safely
from common.menus.level_pages import show_seed_page
from common.menus.menu import Menu
from common.menus.parts import PLAY, Entry
from ramp_rally.rules.round import Round
from ramp_rally.rules.round.generated import GeneratedRound, against_par

LEVEL_PAR = 1_000_000  # a total against par is saved as that much more, since a result must be above 0


def is_total(result: float) -> bool:
    """Whether a best result is Endless's, and not a number of strokes."""
    return result > LEVEL_PAR / 2


def total_text(result: float) -> str:
    return against_par(round(result) - LEVEL_PAR)


def seeds_best(session: Session) -> str:
    best = session.records.results.get(session.record_name)
    return f"Best on this seed: {total_text(best)}" if best and is_total(best) else ""


def look_ahead(session: Session, round: Round) -> bool:
    """Keep the next holes being proved. Returns False if the round must wait for one."""
    # With --frames, which has no autosaves, what is drawn must not depend on the computer's speed.
    if not (isinstance(round, GeneratedRound) and session.autosaves_on) or round.look_ahead():
        return True
    session.notify("The next hole is on its way")
    return False


def note_hole_reached(session: Session, round: Round) -> None:
    if isinstance(round, GeneratedRound):
        if not round.day:
            session.seed = round.seed  # Continue may have brought back another
        if news := record_total(session, round):
            session.notify(news)


def record_total(session: Session, round: GeneratedRound) -> str:
    """After a hole, keep the lowest total so far: for this seed, and for any. Returns any news."""
    is_fair = session.history.live and not (session.bots.bot_run or round.assisted or round.knocks)
    if not (is_fair and round.goes_on and (round.before or round.scores)):
        return ""
    result, news = LEVEL_PAR + min(round.totals), ""
    for name, words in ((session.record_name, "New best on this seed"), (session.level_name, "New best")):
        before = session.records.results.get(name)
        if before is None or result < before:
            session.saved.record(session.info.command, name, result)
            news = f"★ {words}: {total_text(result)}" if before else news
    return news


def keep_hole(session: Session, round: GeneratedRound) -> None:
    """Save the hole in play as a course of the player's own."""
    folder = session.info.users_folder
    name = re.sub(r"[^\w ]", "", round.hole.layout.name).strip() or "Hole"
    heading = f"# Hole {round.before + round.number} · {round.title}\nlimit_over_par = {round.limit_over_par}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(folder, name, ".toml")
        write_safely(path, f"{heading}\n\n{round.hole_text}")
    except OSError as error:
        session.notify(f"The hole cannot be saved in {folder}: {error.strerror}")
    else:
        session.notify(f"Saved as {path.stem}, under My courses")


def entries(menu: Menu, session: Session, round: Round) -> dict[str, Entry]:
    level = session.info.folder / "courses" / "endless.toml"
    found = {}
    if isinstance(round, GeneratedRound):
        found["Keep hole"] = Entry(PLAY, "flag", menu.closing(partial(keep_hole, session, round)))
        if not round.day:
            level = session.level  # it may be the player's own
    found["Endless seed"] = Entry(PLAY, "dice", partial(show_seed_page, menu, session, level, "holes"))
    return found
