"""Which mods are on: those that the player has turned on in the menu, and those given with --mod."""

import contextlib
import secrets
from pathlib import Path

from common.faults import Fault
from common.folders import PACK
from common.game_info import GameInfo
from common.levels.errors import LevelError
from common.mods.layers import entity_files
from common.mods.library import ID_FILE, Mod, all_mods, mods_folder
from common.storage.saved import Saved, read_mods


class ModSwitches:
    def __init__(self, info: GameInfo, given: list[Mod], use_saved: bool = True) -> None:
        self.info, self.given = info, given
        self.turned_on = read_mods() if use_saved else {}  # each mod's key, and its identity at the time

    def listed(self) -> list[Mod]:
        """Every mod that the player can choose, as the folders are now."""
        mods = {mod.path: mod for mod in (*self.given, *all_mods())}.values()
        return [mod for mod in mods if not mod.is_example or self.is_on(mod) or mod.is_for(self.info.package)]

    def is_given(self, mod: Mod) -> bool:
        return any(mod.path == given.path for given in self.given)

    def is_on(self, mod: Mod) -> bool:
        """Another mod that has taken the name of one that was on is off."""
        if mod.key in self.turned_on and not mod.problem and self.turned_on[mod.key] == mod.identity():
            return True
        return self.is_given(mod) and not mod.problem

    def in_use(self) -> list[Mod]:
        """The mods to lay over this game."""
        mods = [mod for mod in self.listed() if self.is_on(mod)] if self.given or self.turned_on else []
        return [mod for mod in mods if self.is_given(mod) or mod.is_for(self.info.package)]

    def turn(self, mod: Mod, on: bool, saved: Saved) -> None:
        if on and self.is_on(mod):
            return
        self.given = [given for given in self.given if given.path != mod.path]
        if not (mod.is_example or mod.path.parent == Mod(mods_folder()).path):  # it is only for this run
            if on:
                self.given.append(mod)
            return
        if on and not (mod.is_zip or mod.is_example or mod.identity()):
            with contextlib.suppress(OSError):  # a folder that is read-only goes by its name alone
                (mod.path / ID_FILE).write_text(secrets.token_hex(8))
        self.turned_on.pop(mod.key, None)
        if on:
            self.turned_on[mod.key] = mod.identity()
        saved.set_mod(mod.key, self.turned_on.get(mod.key))

    def needed_by(self, error: Exception) -> Mod | None:
        """The mod that is off, and that has the level or the thing which an error says is missing."""
        if not isinstance(error, LevelError) or not error.place.unknown:
            return None
        off = [mod for mod in self.listed() if not mod.problem and not self.is_on(mod)]
        having = [mod for mod in off if mod.has(self.info, error.place.unknown)]
        level = Path(error.place.file).name
        return max(having, key=lambda mod: mod.has(self.info, level), default=None)

    def replacements(self, error: Exception) -> list[str]:
        """If an error is in a built-in level or its pieces, the mods' files that replace built-in things."""
        shipped = {path.name for path in self.info.built_in_levels()}
        file = error.place.file if isinstance(error, LevelError) else ""
        if file not in shipped and not file.startswith("pieces/"):
            return []
        own = entity_files(self.info.package, [PACK])
        return [
            f'{path.name} in "{mod.name}"'
            for mod in self.in_use()
            for name, path in entity_files(self.info.package, [mod.root]).items()
            if name in own
        ]

    def explain(self, error: Exception, fault: Fault) -> Fault:
        """The same fault, with a word about any mod that the level seems to need, or not to work with."""
        if files := self.replacements(error):
            advice = (
                f"A built-in thing is replaced by {', '.join(files)}: rename the file, or turn the mod off"
            )
            return fault._replace(message=f"{fault.message}. {advice}")
        if mod := self.needed_by(error):
            where = f"turn it on under Make, Mods in the menu, or add --mod {mod.option}"
            return fault._replace(message=f'it needs the mod "{mod.name}": {where}')
        if isinstance(error, LevelError) and error.place.unknown and error.place.line:
            return fault._replace(message=f"{fault.message}. Or it may need a mod that you do not have")
        return fault
