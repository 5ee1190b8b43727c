"""Shows the lab where things are in a maze."""

from common.kinematics import Circle
from common.screens.lab.lab_view import BODY_COLOR, SOLID_COLOR, ZONE_COLOR, LabView, Wires, outline
from common.simulation import Point
from common.view import Pixel
from ragdoll_maze.entities import ragdoll, wall
from ragdoll_maze.rules import Run

REACH = 4  # cells each way from the ragdoll within which colliders are shown


class MazeLabView(LabView[Run]):
    ground = ragdoll.HIPS
    arrow_scale = 32.0

    def colliders(self, chosen: str) -> Wires:
        run, maze, state = self.rules, self.rules.maze, self.rules.state
        column, row = maze.cell_at(state.doll.position)
        steps = range(-REACH, REACH + 1)
        near = [(column + across, row + down) for across in steps for down in steps]
        walls = [
            cell for cell in near if maze[cell] is not maze.edge and not run.admits(cell, state.spot.bag)
        ]
        keys = {home for cell in near for home in maze.visitors.get(cell, ())} - run.displaced
        keys |= {key for cell in near for key in run.changed_on.get(cell, ()) if run.peek(key).reach}
        zones = [Circle(run.place_of(key, state.elapsed), run.peek(key).reach) for key in keys]
        return {
            SOLID_COLOR: [outline(maze.square(cell), wall.HEIGHT) for cell in walls],
            ZONE_COLOR: [outline(zone, 0) for zone in zones],
            BODY_COLOR: [outline(Circle(state.doll.position, ragdoll.RADIUS), 0, self.ground)],
        }

    def pointed_at(self, pointer: Pixel) -> tuple[Point, str]:
        maze, view = self.rules.maze, self.view
        height = wall.HEIGHT
        cell = maze.cell_at(view.ground_under(pointer, height))
        if not maze[cell].solid or maze[cell] is maze.edge:  # it is not on top of a wall
            height = 0
            cell = maze.cell_at(view.ground_under(pointer))
        what = "outside the maze" if maze[cell] is maze.edge else f'"{maze[cell].character}"'
        return maze.middle(cell).at_height(height), f"column {cell[0]}, row {cell[1]}: {what}"
