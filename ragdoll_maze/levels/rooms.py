"""The rooms that designer.py builds into a maze. An idea has easy rooms to teach it, and hard ones for later.

A room is entered by the gap in its left wall, and left by the gap in its right. Keep springboards off its
rim, or they would throw the ragdoll out of it. Any change here changes the mazes that a seed gives.
"""

from typing import NamedTuple

WIDTH, HEIGHT = 9, 5  # cells, with a room's left and right walls

Room = list[str]


class Idea(NamedTuple):
    name: str  # as a tip lists it
    tip: str  # for the maze that brings it in
    easy: tuple[str, ...] = ()  # rooms, side by side; an idea that needs no room has none
    hard: tuple[str, ...] = ()
    group: str = ""  # a maze has at most one idea of a group

    @property
    def has_rooms(self) -> bool:
        return bool(self.easy)


def rooms_in(drawing: tuple[str, ...]) -> list[Room]:
    return [list(room) for room in zip(*map(str.split, drawing), strict=True)]


DEADLY = "deadly"  # it can send the ragdoll back to the start, so it is always the first room
PLATES = "plates"  # bars need every plate in the maze

COINS = Idea("coins", "Coins: the gate counts only when you have them all.")
KEY = Idea("a key", "A key opens the door that has its shape. Look down the side passages.")
DARK = Idea("darkness", "It is dark. Go by your lamp, and from candle to candle.")
ICE = Idea(
    "ice",
    "Ice: you slide until something stops you. Use the rocks as brakes.",
    easy=(
        ".~~~~#~~#  #~~~~~~~#  #~#~~~~~.",
        "#~~~~~~~#  #~~#~~~~#  #~~~~~~~#",
        "#~~~~~~~.  .~~~~~#~#  #~~~~#~~#",
        "#~~~#~~~#  #~#~~~~~#  #~~~~~~~#",
        "#~#~~~~~#  #~~~~~~~.  .~~#~~~~#",
    ),
    hard=(
        ".~#~~~~~.  .~~~##~~#  #~~#~#~~#  ##~~#~~~#  #~~#~~~~#  .~#~~~#~#  #~~~~#~~#  #~~~#~~~#",
        "#~#~#~~~#  ##~~~~~~#  #~~~~~~~#  #~~~~~~~#  #~~~#~~~#  #~~~#~~~#  #~#~~~~~#  #~~~#~~~#",
        "#~~~~~~##  #~#~~~~~.  .~~#~~~~.  #~~~~~~~.  .~#~~~#~#  #~~~~~~~.  #~~~~~~~.  #~~~~~~~.",
        "#~~~~~~~#  #~~~~~#~#  #~#~~~#~#  ##~~~~~~#  #~~~~~~~#  #~~~~~#~#  #~~~#~~~#  #~~~~~~~#",
        "#~~~~##~#  #~~~~~~~#  #~~~#~~~#  .~~#~~#~#  #~#~~#~~.  #~~#~~~~#  .~~~~~~##  .~~#~~~##",
    ),
)
SPRINGBOARDS = Idea(
    "springboards",
    "A springboard throws you over the next cell, the way that you were going.",
    easy=(
        "#..#..#.#  ...#..#.#  ........#",
        "#..#.U#.#  #.U#..#.#  #....U..#",
        "..U#..#..  #..#U.#..  #########",
        "#..#..#.#  #..#.U#.#  #.U.....#",
        "#..#..#.#  #..#..#.#  #........",
    ),
    hard=(
        "#.##.....  #...#...#  #..#.#...  #.#..##..  #....#...  #...##...  ..#...#..",
        "#..####.#  #..UUU..#  #.U#..#.#  #.##.UU.#  #....##.#  #.U.##U.#  #.U#.#U.#",
        "..UU#U..#  ..#.#U#.#  #.U#.#U.#  #.#####.#  ##.U#UU.#  ###U..###  #.##.##.#",
        "#.####..#  ##.#.#U##  #.#.U#..#  #.UUU##.#  #.UU.##.#  #.U##.U.#  ##..UUU##",
        "#....##.#  #........  ...#.#..#  ..##..#.#  .....#..#  ...##...#  #.......#",
    ),
)
BELTS = Idea(
    "belts",
    "A belt takes you where it is going. Trace it with your eye before you step on.",
    easy=(
        "#>>>v#>v#  ..>>>v#..  #v<<<<<<#",
        "#^##>>^v#  #^###v#^#  #v#####^#",
        "..<<<<<..  #^<<<.>^#  ..>>>.>^#",
        "#v###^#v#  #^###v###  #^###v###",
        "#>>>>^<<#  #^<<<<###  #^<<<.>..",
    ),
    hard=(
        "###>vv<<#  ##>>>v>..  #>vv<<<<#  ..v>>.>..  ..>vv<<<#  ..v.>.v##  ..vv<<>..  #v<<v<>..",
        "##v.>.<^#  #>^v<<^v#  #^vv>>>^#  #^v^<<^<#  #>>>.>v^#  #v<^^>>v#  #>vv>.^v#  #vv.>.^v#",
        "##v^#v^..  ..^.<<^v#  ..vv^^v..  #^v^<<<<#  #v.<<#v^#  #>>^.<<<#  #v.v^<<<#  ..<^<<<v#",
        "#>>^#>v^#  #v^v>.^v#  #vv>.^v^#  #^.>>.v^#  #v>>.>>^#  #v<<<<<<#  #v>v^<<<#  #>v^<.^v#",
        "..<<<<.^#  #>^>^^<<#  #>.^>>.^#  #^<<<<>^#  #>>^>>>..  #>>>>>>..  #>>.>>>^#  ##>>>^^<#",
    ),
)
CRATES = Idea(
    "crates",
    "Lean on a crate to push it. The bars are down while every plate has something on it.",
    easy=(
        "##.....##  ...#....I  #.......#",
        "#.&.....#  #.&...#.#  #._..&..#",
        "....#...I  #.#.....#  #..###..I",
        "#....._.#  #..._...#  #.......#",
        "##.....##  ##.....##  ....#####",
    ),
    hard=(
        "##......#  ...#.#..I  #.......#  #.._....#  ##.#.#.##  #._.....#  #.##_.#.I  #..##...I",
        "#.&.#_.##  #.#_&.#.#  #....._##  #..#.#&.#  #._..._.#  ###.#&#.#  #.#.....#  ##._....#",
        "........I  #._.#...#  ..#..&#.#  ##.#.#.##  ..#&..#.I  .....&..#  ......_.#  #..&.&###",
        "##._#&..#  ##..&..##  ##_...&.#  #.....&.#  #.&.....#  #.#.#.###  #.#.&.&.#  ##_.....#",
        "#......##  ##.....##  #.......I  ....#_..I  ##..#..##  #..._...I  #.##..#.#  ...##...#",
    ),
    group=PLATES,
)
PITS = Idea(
    "pits",
    "A pit sends you back to the start. Keep to the catwalk.",
    easy=(
        "#OOOOOOO#  ....OOOO#  ###OOO###",
        "#O.....O#  #OO.OOOO#  #OOOO...#",
        "...OOO...  #OO....O#  #O....O..",
        "#OOOOOOO#  #OOOOO.O#  #O.OOOOO#",
        "###OOO###  ###OOO...  ...OOO###",
    ),
    hard=(
        "....OOOO#  #...O...#  #OOO#OOO#  ...OOOOO#  #~~~#~~O#  .~#~~O~~.  .~~~~#~~#  #~~~#~~~.",
        "#OO.O...#  #.O.O.O.#  #OOOOOOO#  #OUO.UO.#  #~~~~~~##  #~#~~~~~#  #~~~~~~~#  #~#~~~~~#",
        "#...O.O.#  ..O.O.O..  ..UOUO...  #OOOOOO..  #~~~~O~~#  #~~~~~~~#  #OO~~~~~.  .~~#~~~O#",
        "#.OOO.O.#  #OO...OO#  #OOOOOOO#  #O.OUOOO#  #~~#~~#~#  #~~~~#~~#  #~#~~~#~#  #~~~#~#O#",
        "#.....O..  #OOOOOOO#  #OOO#OOO#  #O...OOO#  .~~~~#O~.  ##~~O~~O#  #~O~~~#~#  #~~~~O~~#",
    ),
    group=DEADLY,
)
PORTALS = Idea(
    "portals",
    "A portal leads to its twin. Step off and on again to go back.",
    easy=(
        "#Q#......  ....#..Q#  #P..#.R.#",
        "#.P#...R#  #.P.#.P.#  #...#...#",
        "#########  #########  ....#....",
        "#.Q..#P.#  ####..Q.#  #...#####",
        "......#R#  ####.....  #...#P.R#",
    ),
    hard=(
        "...#.#Q.#  ...#Q#...  #.P#P#...  ...#R#...  ...#R#..#  #..T#....  #R.#.#...",
        "#.P#.#..#  #.Q#.#R.#  #T.#.#Q.#  #.R#.#.Q#  #R.#.#Q.#  #.P.#.Q.#  #.P#Q#.T#",
        "####T####  ####P####  ####R####  ####P####  ####Q####  #########  ####.####",
        "#.R#.#.T#  #.P#.#.R#  #T.#.#..#  #T.#.#P.#  #T.#.#.P#  #P.R#..R#  #..#R#.Q#",
        "#P.#R#Q..  #..#T#T.#  ...#Q#.R#  #.Q#T#..#  #.P#T#...  ..T.#Q..#  ..P#.#T.#",
    ),
)
TIMERS = Idea(
    "a timed door",
    "Step on a timer, and run: its door stays open for that many seconds.",
    easy=(
        "........Z  #.......Z  #....9..#",
        "#######.#  #.#######  #.#####.#",
        "#9....#.#  .......##  ..#.....#",
        "#####.#.#  ####.#.##  #.#.#####",
        "#####...#  ####.9.##  ###.....Z",
    ),
    hard=(
        "........Z  ##5#.#..Z  #8#.....Z  #8#5.5#.Z  ...##3#.Z  #....4#.#  #4.#....#",
        "##.###.##  #..#....#  #.6#.#..#  #..#.#..#  #.....#.#  #.#.##..#  ##....#.#",
        "##.#5#.##  #.#...#.#  #.#...#.#  ...#.#..#  #.#...#.#  ..#...#.#  #8#...#.Z",
        "##.....##  #....#..#  #..#.#..#  #.#...#.#  #.#.....#  #.6##.#.#  #.#....##",
        "#4......#  ...#5#.##  .....3#.#  #.......#  #8#3##..#  #8#.....Z  .....#.4#",
    ),
)
SPOOKS = Idea(
    "spooks",
    "A spook sends you back to the start. Watch its lane, and wait for a gap.",
    easy=(
        "###.#.###  .....####  ###.##.##",
        "###N#.###  #.W.....#  ###.##N##",
        ".........  ####.####  ###N.....",
        "###.#N###  #.....W.#  ###.##.##",
        "###.#.###  ####.....  ....##.##",
    ),
    hard=(
        "#.N.....#  ..#.#.#.#  ..#...#.#  ###.#.#..  ..#####.#",
        "#.......#  #..W....#  #...W...#  #.W.....#  #..N..N.#",
        "....N....  ####.####  #.#.#.#.#  #.#.#####  #...#...#",
        "#.......#  #....W..#  #....W..#  #.....W.#  #.N..N..#",
        "#.....N.#  #.#.#.#..  #.#...#..  ..#.#.###  #.#####..",
    ),
    group=DEADLY,
)
CRUMBLING = Idea(
    "crumbling floor",
    "Cracked floor falls away behind you. Plan a path that takes in the key and never crosses itself.",
    easy=(
        "##::J::##  ##:::::##  .:::::::B",
        "##:###:##  ##:#J#:##  ##:#:#:##",
        ".:::::::B  .::#::::B  ##:#:#:##",
        "##:###:##  ##:###:##  ##:::#:##",
        "##:::::##  ##:::::##  ####J::##",
    ),
    hard=(
        ".:::::#CB  #::##::CB  #:::#L:CB  #::::::##  ##::::::#  #:#:::#:#  .::J:::CB",
        "#:#:L:::#  #:::#L::#  #::##:::#  ###J##:##  #::##L###  #:::#J#:#  ##:::#::#",
        "#:##:##J#  #:#:::#J#  #:::::#:#  .::::::CB  .::::::CB  .:#L::#:#  ##:##:L##",
        "#:::::#:#  #:::#:::#  #::##J::#  ##L##:###  ###:##::#  #:#:#:::#  ##:::#::#",
        "#:#:::::#  .:::##::#  .:::#:::#  ##::::::#  #::J:::##  #:#:::#CB  #:::::::#",
    ),
)
BRIDGES = Idea(
    "a bridge to build",
    "A crate fills the pit that it falls into. Build a bridge.",
    easy=(
        "#....#O##  ......O##  #...#O#..",
        "#.&...O.#  #..#..O.#  #....O..#",
        "......O..  #..&..O.#  #.#&.O..#",
        "#.....O.#  #.....O.#  #....O..#",
        "#....#O##  #...##O..  ....#O###",
    ),
    hard=(
        "#..#.OO.#  .....OO..  #...#OO##  #....OO.#  #....OO.#  ..##.OO.#  #....OO.#",
        "#...&OO.#  #..#&OO.#  #....OO.#  ##.&.OO##  #.&..OO##  #...#OO.#  #..#.OO##",
        "...#.OO.#  #....OO.#  ##&.&OO..  #.&.#OO..  ..&#.OO.#  #....OO.#  ..&..OO##",
        "#..&.OO.#  #.#&.OO.#  #....OO.#  #.#.#OO.#  ##...OO.#  ##&.&OO##  #.&#.OO##",
        "#..#.OO..  #....OO.#  ....#OO##  .....OO.#  #....OO..  #....OO..  #....OO..",
    ),
    group=DEADLY,
)
CHASERS = Idea(
    "a chaser",
    "The chaser wakes when you are near, but it is slower than you. Lead it round the wrong way.",
    easy=(
        "#.......#  ........#  #.......:",
        "#.##.##.#  #.##.##.#  #.#####F#",
        ".......F:  #.##.##F:  #.......#",
        "#.##.##.#  #.##.##.#  #.#####.#",
        "#.......#  #.......#  ........#",
    ),
    hard=(
        "........#  ##.....##  ....#...#  #.....#F#  ..#.....#",
        "#.#.#.#.#  #..###..#  #.#...#.#  #.#.#...#  #...#.#.#",
        "#.......#  ..#####F:  #...#..F:  ....#.#.:  #.U#...F:",
        "#.#.#.#F#  #..###..#  #.#...#.#  #.#.#...#  #...#.#.#",
        "#.......:  ##.....##  #...#...#  #.....#F#  #.#.....#",
    ),
    group=DEADLY,
)
CURLING = Idea(
    "a crate on ice",
    "A crate slides on ice just as you do. Get it to the plate.",
    easy=(
        "#.......#  ..~~~~~.I  #.~~~_~.I",
        "#.&~~~~.#  #.~~~~~.#  #.~~~~~.#",
        "..~~~~~~#  #.&~~~_##  #.~~~~~.#",
        "#.~~~~~_#  #.~~~~~.#  #.&~~~#.#",
        "#.~~~~~.I  #.......#  ........#",
    ),
    hard=(
        "#.#_~~~.#  ..~~~~~.#  #.#~~~~.#  #.#~~~#.#  #.~~~#~.I  #.~_~.~.I  #.~~~.~.I",
        "#.&.~.~.#  #.~~#~~.#  #.#~.~&.#  #.~~~.~.#  #.~~~~&.#  #.#~~~&.#  #.~.~~#.#",
        "..~~~...#  #.~.#.&.I  #.~~#~~.#  ..#~&~~.I  ..##~~~.#  ..~~.~~.#  #.&~#_~.#",
        "#.~~~~~.#  #.#~~~~.#  #.~~.~..#  #.~..~#.#  #.~#~~#.#  #.~#~~~.#  #.~.#.~.#",
        "#.~#~~#.I  #.#~_~~.#  ..~~._~.I  #.~#~~_.#  #.~~~_~.#  #.~#~~#.#  ..~.##~.#",
    ),
    group=PLATES,
)

# In the order in which Endless brings them in, one to a maze.
IDEAS = [COINS, ICE, SPRINGBOARDS, KEY, BELTS, CRATES, PITS, PORTALS, TIMERS, SPOOKS, CRUMBLING, DARK]
IDEAS += [BRIDGES, CHASERS, CURLING]
