"""Ragdoll Maze's editor, worked with real input."""

from pkgutil import resolve_name


def cells(window, *places):
    """Where some cells' floors are."""
    return window.ask(lambda p: [p.editor.picture.maze.middle(cell).at_height(0) for cell in places])


def rows(window):
    return [line for line in window.text.splitlines() if line.startswith("#")]


def test_a_maze_is_painted_from_nothing_by_one_pointer_and_played_to_the_end(edit, home):
    window = edit("ragdoll_maze")
    window.go("Make")
    window.click_on("New maze")
    window.click_on("Line")
    window.drag(*cells(window, (7, 1), (7, 9)))
    assert window.advice() == ("fault", "The ragdoll cannot get here. Open a way to it.")
    window.click_on("Play")
    assert window.ask(lambda p: p.session.in_editor and p.notice).startswith("It cannot be played yet")
    window.click_on("Eraser")
    window.tap(window.ask(lambda p: p.editor.picture.maze.middle((7, 5)).at_height(0.9)))
    assert window.advice()[1].startswith("20 steps to the goal, gold in")

    window.pick("Wall")
    window.click_on("Box")
    window.drag(*cells(window, (9, 2), (12, 4)))
    window.pick("Ice")
    window.click_on("Fill")
    window.tap(window.ask(lambda p: p.editor.picture.maze.middle((10, 3)).at_height(0)))
    window.pick("Coin")
    window.click_on("Brush")
    window.drag(*cells(window, (2, 8), (4, 8)))
    ice, coin = rows(window)[3][10], rows(window)[8][2]
    assert rows(window)[2:6] == [
        "#      # #### #",
        f"#      # #{ice * 2}# #",
        "#      # #### #",
        "#             #",
    ]
    assert rows(window)[8] == f"# {coin * 3}  #      #" and len({ice, coin, " ", "#"}) == 4

    before, button = window.text, window.middle_of("Play")
    window.click(*button)
    assert window.ask(lambda p: resolve_name("ragdoll_maze.rules.pilot:play")(p.rules))
    window.wait(lambda p: p.step(6) or p.rules.state.won)
    window.click(*button)
    assert window.text == before
    window.save_and_check("ragdoll_maze", home / "mazes/my maze.txt")


def test_resizing_moving_and_generating_all_undo_to_the_first_bytes(edit, tmp_path):
    first = b"Ann's maze\r\n\r\n#######\r\n#S #  #\r\n#     #\r\n#    G#\r\n#######\r\n"
    (path := tmp_path / "ann.txt").write_bytes(first)
    window = edit("ragdoll_maze", "--edit", path)
    window.press_in_row("columns", "+")
    window.type_in("rows", "7")
    window.settle()
    assert [len(row) for row in rows(window)] == [8] * 7
    window.click_on("Select")
    window.drag(*cells(window, (3, 2), (4, 1)))
    window.key("Down")
    assert rows(window)[1:3] == ["#S     #", "#  #   #"]
    window.key("Escape")
    window.click_on("Random maze")
    assert window.advice()[0] == "good" and window.text.startswith("Ann's maze\n\n")
    window.key("ctrl+s")
    assert path.read_bytes().count(b"\r\n") == 9
    while window.ask(lambda p: len(p.editor.draft.undos)):
        window.click_on("Undo")
    window.key("ctrl+s")
    assert path.read_bytes() == first


def test_a_maze_that_was_saved_with_a_fault_leads_back_into_the_editor(edit, home):
    (home / "mazes").mkdir()
    (home / "mazes/shut.txt").write_text("#######\n#S # G#\n#######\n")
    window = edit("ragdoll_maze")
    window.go("Play")
    window.send("type", "shut")
    window.frames(5)
    window.click_on("Shut")
    window.send("key", "Down", "Return")  # Open it in the editor
    assert window.advice() == ("fault", "The ragdoll cannot get here. Open a way to it.")
    assert window.log.read_text().startswith("shut.txt: ")
    window.log.write_text("")
