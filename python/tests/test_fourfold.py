"""Beats Fourfold by looking at its board."""

COLUMNS, ROWS, TILE = 7, 6, 64
PLAYER, AMIGA = 1, 2
LINES = [
    [(column + step * across, row + step * up) for step in range(4)]
    for column in range(COLUMNS)
    for row in range(ROWS)
    for across, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    if column + 3 * across < COLUMNS and 0 <= row + 3 * up < ROWS
]


def centre(window, column, row):
    return window.area.x + 48 + TILE * column, window.area.y + 34 + TILE * (ROWS - row)


def read_board(game, window):
    """By column and row: who has a disc there, told by its colour."""
    cells = [(column, row) for column in range(COLUMNS) for row in range(ROWS)]
    colours = game.pixels(centre(window, *cell) for cell in cells)
    return {
        cell: AMIGA if green > 120 else PLAYER
        for cell, (red, green, _) in zip(cells, colours, strict=True)
        if red > 120
    }


def moves(board):
    heights = [sum((column, row) in board for row in range(ROWS)) for column in range(COLUMNS)]
    return [(column, heights[column]) for column in (3, 2, 4, 1, 5, 0, 6) if heights[column] < ROWS]


def worth(board, side, depth, least=-1e9, most=1e9):
    """What a board is worth to the side that has just moved."""
    total = 0
    for line in LINES:
        discs = [board[cell] for cell in line if cell in board]
        if len(set(discs)) == 1:
            total += [1, 5, 25, 1e5 * (depth + 1)][len(discs) - 1] * (1 if discs[0] == side else -1)
    if depth == 0 or abs(total) > 5e4 or not moves(board):
        return total
    for cell in moves(board):
        reply = worth(board | {cell: 3 - side}, 3 - side, depth - 1, -most, -least)
        most = min(most, -reply)
        if most <= least:
            break
    return most


def test_fourfold_is_beaten_by_reading_its_board(amiga, programs):
    game = amiga(programs / "fourfold/Fourfold", "--check")
    game.wait_for_text("Your move")
    game.menu("Settings", "Level", "Easy")
    window = game.screens()[0].windows[0]
    assert [it.label for it in window.gadgets if it.kind == "button"] == [
        "New Game",
        "Undo",
        "Hint",
    ]
    while "Your move" in game.text():
        board = read_board(game, window)
        assert len(board).to_bytes(4) == game.read_memory("moves", 4)
        column, _ = max(moves(board), key=lambda cell: worth(board | {cell: PLAYER}, PLAYER, 3))
        game.click(centre(window, column, ROWS))
        game.play('wait 3s\nwait text matching "Your move|win|draw"')
    assert "You win!" in game.text()
    assert game.play("key esc\nwait exit").exit_code == 0
