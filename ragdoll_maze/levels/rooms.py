"""The rooms that designer.py builds into a maze. Each idea has a row of them, with the easy ones first.

A room is entered by the gap in its left wall, and left by the gap in its right. Keep springboards off its
rim, or they would throw the ragdoll out of it. Any change here changes the mazes that a seed gives.
"""

from typing import NamedTuple

WIDTH, HEIGHT = 9, 5  # cells, with a room's left and right walls
EASY = 3  # of each idea's rooms. One of these teaches it.

Room = list[str]


class Idea(NamedTuple):
    name: str  # as a tip lists it
    tip: str  # for the maze that brings it in
    drawing: tuple[str, ...] = ()  # its rooms, side by side; an idea that needs no room has none
    group: str = ""  # a maze has at most one idea of a group

    @property
    def rooms(self) -> list[Room]:
        return [list(room) for room in zip(*map(str.split, self.drawing), strict=True)]


DEADLY = "deadly"  # it can send the ragdoll back to the start, so it is always the first room
PLATES = "plates"  # bars need every plate in the maze

COINS = Idea("coins", "Coins: the gate counts only when you have them all.")
KEY = Idea("a key", "A key opens the door that has its shape. Look down the side passages.")
DARK = Idea("darkness", "It is dark. Go by your lamp, and from candle to candle.")
ICE = Idea(
    "ice",
    "Ice: you slide until something stops you. Use the rocks as brakes.",
    (
        ".~~~~#~~# #~~~~~~~# #~#~~~~~.   .~#~~~~~. .~~~##~~# #~~#~#~~# ##~~#~~~# #~~#~~~~# .~#~~~#~# #~~~~#~~# #~~~#~~~#",
        "#~~~~~~~# #~~#~~~~# #~~~~~~~#   #~#~#~~~# ##~~~~~~# #~~~~~~~# #~~~~~~~# #~~~#~~~# #~~~#~~~# #~#~~~~~# #~~~#~~~#",
        "#~~~~~~~. .~~~~~#~# #~~~~#~~#   #~~~~~~## #~#~~~~~. .~~#~~~~. #~~~~~~~. .~#~~~#~# #~~~~~~~. #~~~~~~~. #~~~~~~~.",
        "#~~~#~~~# #~#~~~~~# #~~~~~~~#   #~~~~~~~# #~~~~~#~# #~#~~~#~# ##~~~~~~# #~~~~~~~# #~~~~~#~# #~~~#~~~# #~~~~~~~#",
        "#~#~~~~~# #~~~~~~~. .~~#~~~~#   #~~~~##~# #~~~~~~~# #~~~#~~~# .~~#~~#~# #~#~~#~~. #~~#~~~~# .~~~~~~## .~~#~~~##",
    ),
)
SPRINGBOARDS = Idea(
    "springboards",
    "A springboard throws you over the next cell, the way that you were going.",
    (
        "#..#..#.# ...#..#.# ........#   #.##..... #...#...# #..#.#... #.#..##.. #....#... #...##... ..#...#..",
        "#..#.U#.# #.U#..#.# #....U..#   #..####.# #..UUU..# #.U#..#.# #.##.UU.# #....##.# #.U.##U.# #.U#.#U.#",
        "..U#..#.. #..#U.#.. #########   ..UU#U..# ..#.#U#.# #.U#.#U.# #.#####.# ##.U#UU.# ###U..### #.##.##.#",
        "#..#..#.# #..#.U#.# #.U.....#   #.####..# ##.#.#U## #.#.U#..# #.UUU##.# #.UU.##.# #.U##.U.# ##..UUU##",
        "#..#..#.# #..#..#.# #........   #....##.# #........ ...#.#..# ..##..#.# .....#..# ...##...# #.......#",
    ),
)
BELTS = Idea(
    "belts",
    "A belt takes you where it is going. Trace it with your eye before you step on.",
    (
        "#>>>v#>v# ..>>>v#.. #v<<<<<<#   ###>vv<<# ##>>>v>.. #>vv<<<<# ..v>>.>.. ..>vv<<<# ..v.>.v## ..vv<<>.. #v<<v<>..",
        "#^##>>^v# #^###v#^# #v#####^#   ##v.>.<^# #>^v<<^v# #^vv>>>^# #^v^<<^<# #>>>.>v^# #v<^^>>v# #>vv>.^v# #vv.>.^v#",
        "..<<<<<.. #^<<<.>^# ..>>>.>^#   ##v^#v^.. ..^.<<^v# ..vv^^v.. #^v^<<<<# #v.<<#v^# #>>^.<<<# #v.v^<<<# ..<^<<<v#",
        "#v###^#v# #^###v### #^###v###   #>>^#>v^# #v^v>.^v# #vv>.^v^# #^.>>.v^# #v>>.>>^# #v<<<<<<# #v>v^<<<# #>v^<.^v#",
        "#>>>>^<<# #^<<<<### #^<<<.>..   ..<<<<.^# #>^>^^<<# #>.^>>.^# #^<<<<>^# #>>^>>>.. #>>>>>>.. #>>.>>>^# ##>>>^^<#",
    ),
)
CRATES = Idea(
    "crates",
    "Lean on a crate to push it. The bars are down while every plate has something on it.",
    (
        "##.....## ...#....I #.......#   ##......# ...#.#..I #.......# #.._....# ##.#.#.## #._.....# #.##_.#.I #..##...I",
        "#.&.....# #.&...#.# #._..&..#   #.&.#_.## #.#_&.#.# #....._## #..#.#&.# #._..._.# ###.#&#.# #.#.....# ##._....#",
        "....#...I #.#.....# #..###..I   ........I #._.#...# ..#..&#.# ##.#.#.## ..#&..#.I .....&..# ......_.# #..&.&###",
        "#....._.# #..._...# #.......#   ##._#&..# ##..&..## ##_...&.# #.....&.# #.&.....# #.#.#.### #.#.&.&.# ##_.....#",
        "##.....## ##.....## ....#####   #......## ##.....## #.......I ....#_..I ##..#..## #..._...I #.##..#.# ...##...#",
    ),
    PLATES,
)
PITS = Idea(
    "pits",
    "A pit sends you back to the start. Keep to the catwalk.",
    (
        "#OOOOOOO# ....OOOO# ###OOO###   ....OOOO# #...O...# #OOO#OOO# ...OOOOO# #~~~#~~O# .~#~~O~~. .~~~~#~~# #~~~#~~~.",
        "#O.....O# #OO.OOOO# #OOOO...#   #OO.O...# #.O.O.O.# #OOOOOOO# #OUO.UO.# #~~~~~~## #~#~~~~~# #~~~~~~~# #~#~~~~~#",
        "...OOO... #OO....O# #O....O..   #...O.O.# ..O.O.O.. ..UOUO... #OOOOOO.. #~~~~O~~# #~~~~~~~# #OO~~~~~. .~~#~~~O#",
        "#OOOOOOO# #OOOOO.O# #O.OOOOO#   #.OOO.O.# #OO...OO# #OOOOOOO# #O.OUOOO# #~~#~~#~# #~~~~#~~# #~#~~~#~# #~~~#~#O#",
        "###OOO### ###OOO... ...OOO###   #.....O.. #OOOOOOO# #OOO#OOO# #O...OOO# .~~~~#O~. ##~~O~~O# #~O~~~#~# #~~~~O~~#",
    ),
    DEADLY,
)
PORTALS = Idea(
    "portals",
    "A portal leads to its twin. Step off and on again to go back.",
    (
        "#Q#...... ....#..Q# #P..#.R.#   ...#.#Q.# ...#Q#... #.P#P#... ...#R#... ...#R#..# #..T#.... #R.#.#...",
        "#.P#...R# #.P.#.P.# #...#...#   #.P#.#..# #.Q#.#R.# #T.#.#Q.# #.R#.#.Q# #R.#.#Q.# #.P.#.Q.# #.P#Q#.T#",
        "######### ######### ....#....   ####T#### ####P#### ####R#### ####P#### ####Q#### ######### ####.####",
        "#.Q..#P.# ####..Q.# #...#####   #.R#.#.T# #.P#.#.R# #T.#.#..# #T.#.#P.# #T.#.#.P# #P.R#..R# #..#R#.Q#",
        "......#R# ####..... #...#P.R#   #P.#R#Q.. #..#T#T.# ...#Q#.R# #.Q#T#..# #.P#T#... ..T.#Q..# ..P#.#T.#",
    ),
)
TIMERS = Idea(
    "a timed door",
    "Step on a timer, and run: its door stays open for that many seconds.",
    (
        "........Z #.......Z #....9..#   ........Z ##5#.#..Z #8#.....Z #8#5.5#.Z ...##3#.Z #....4#.# #4.#....#",
        "#######.# #.####### #.#####.#   ##.###.## #..#....# #.6#.#..# #..#.#..# #.....#.# #.#.##..# ##....#.#",
        "#9....#.# .......## ..#.....#   ##.#5#.## #.#...#.# #.#...#.# ...#.#..# #.#...#.# ..#...#.# #8#...#.Z",
        "#####.#.# ####.#.## #.#.#####   ##.....## #....#..# #..#.#..# #.#...#.# #.#.....# #.6##.#.# #.#....##",
        "#####...# ####.9.## ###.....Z   #4......# ...#5#.## .....3#.# #.......# #8#3##..# #8#.....Z .....#.4#",
    ),
)
SPOOKS = Idea(
    "spooks",
    "A spook sends you back to the start. Watch its lane, and wait for a gap.",
    (
        "###.#.### .....#### ###.##.##   #.N.....# ..#.#.#.# ..#...#.# ###.#.#.. ..#####.#",
        "###N#.### #.W.....# ###.##N##   #.......# #..W....# #...W...# #.W.....# #..N..N.#",
        "......... ####.#### ###N.....   ....N.... ####.#### #.#.#.#.# #.#.##### #...#...#",
        "###.#N### #.....W.# ###.##.##   #.......# #....W..# #....W..# #.....W.# #.N..N..#",
        "###.#.### ####..... ....##.##   #.....N.# #.#.#.#.. #.#...#.. ..#.#.### #.#####..",
    ),
    DEADLY,
)
CRUMBLING = Idea(
    "crumbling floor",
    "Cracked floor falls away behind you. Plan a path that takes in the key and never crosses itself.",
    (
        "##::J::## ##:::::## .:::::::B   .:::::#CB #::##::CB #:::#L:CB #::::::## ##::::::# #:#:::#:# .::J:::CB",
        "##:###:## ##:#J#:## ##:#:#:##   #:#:L:::# #:::#L::# #::##:::# ###J##:## #::##L### #:::#J#:# ##:::#::#",
        ".:::::::B .::#::::B ##:#:#:##   #:##:##J# #:#:::#J# #:::::#:# .::::::CB .::::::CB .:#L::#:# ##:##:L##",
        "##:###:## ##:###:## ##:::#:##   #:::::#:# #:::#:::# #::##J::# ##L##:### ###:##::# #:#:#:::# ##:::#::#",
        "##:::::## ##:::::## ####J::##   #:#:::::# .:::##::# .:::#:::# ##::::::# #::J:::## #:#:::#CB #:::::::#",
    ),
)
BRIDGES = Idea(
    "a bridge to build",
    "A crate fills the pit that it falls into. Build a bridge.",
    (
        "#....#O## ......O## #...#O#..   #..#.OO.# .....OO.. #...#OO## #....OO.# #....OO.# ..##.OO.# #....OO.#",
        "#.&...O.# #..#..O.# #....O..#   #...&OO.# #..#&OO.# #....OO.# ##.&.OO## #.&..OO## #...#OO.# #..#.OO##",
        "......O.. #..&..O.# #.#&.O..#   ...#.OO.# #....OO.# ##&.&OO.. #.&.#OO.. ..&#.OO.# #....OO.# ..&..OO##",
        "#.....O.# #.....O.# #....O..#   #..&.OO.# #.#&.OO.# #....OO.# #.#.#OO.# ##...OO.# ##&.&OO## #.&#.OO##",
        "#....#O## #...##O.. ....#O###   #..#.OO.. #....OO.# ....#OO## .....OO.# #....OO.. #....OO.. #....OO..",
    ),
    DEADLY,
)
CHASERS = Idea(
    "a chaser",
    "The chaser wakes when you are near, but it is slower than you. Lead it round the wrong way.",
    (
        "#.......# ........# #.......:   ........# ##.....## ....#...# #.....#F# ..#.....#",
        "#.##.##.# #.##.##.# #.#####F#   #.#.#.#.# #..###..# #.#...#.# #.#.#...# #...#.#.#",
        ".......F: #.##.##F: #.......#   #.......# ..#####F: #...#..F: ....#.#.: #.U#...F:",
        "#.##.##.# #.##.##.# #.#####.#   #.#.#.#F# #..###..# #.#...#.# #.#.#...# #...#.#.#",
        "#.......# #.......# ........#   #.......: ##.....## #...#...# #.....#F# #.#.....#",
    ),
    DEADLY,
)
CURLING = Idea(
    "a crate on ice",
    "A crate slides on ice just as you do. Get it to the plate.",
    (
        "#.......# ..~~~~~.I #.~~~_~.I   #.#_~~~.# ..~~~~~.# #.#~~~~.# #.#~~~#.# #.~~~#~.I #.~_~.~.I #.~~~.~.I",
        "#.&~~~~.# #.~~~~~.# #.~~~~~.#   #.&.~.~.# #.~~#~~.# #.#~.~&.# #.~~~.~.# #.~~~~&.# #.#~~~&.# #.~.~~#.#",
        "..~~~~~~# #.&~~~_## #.~~~~~.#   ..~~~...# #.~.#.&.I #.~~#~~.# ..#~&~~.I ..##~~~.# ..~~.~~.# #.&~#_~.#",
        "#.~~~~~_# #.~~~~~.# #.&~~~#.#   #.~~~~~.# #.#~~~~.# #.~~.~..# #.~..~#.# #.~#~~#.# #.~#~~~.# #.~.#.~.#",
        "#.~~~~~.I #.......# ........#   #.~#~~#.I #.#~_~~.# ..~~._~.I #.~#~~_.# #.~~~_~.# #.~#~~#.# ..~.##~.#",
    ),
    PLATES,
)

# In the order in which Endless brings them in, one to a maze.
IDEAS = [COINS, ICE, SPRINGBOARDS, KEY, BELTS, CRATES, PITS, PORTALS, TIMERS, SPOOKS, CRUMBLING, DARK]
IDEAS += [BRIDGES, CHASERS, CURLING]
