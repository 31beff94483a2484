"""What merged cells mean in a roster, once it is known which column has the names."""

from msgspec.structs import replace

from tracker.transfer.spreadsheets.grid import GridRow


def is_heading(row: GridRow, name: int) -> bool:
    """One cell merged across the names and further columns, such as "Foes" above the foes."""
    return row.filled == 1 and any(
        left <= name <= right and (right - left > 1 or right - left + 1 == len(row.cells)) for left, right in row.spans
    )


def filled_across(row: GridRow, name: int) -> GridRow:
    """A value that is merged across columns holds for each. A name or a title merged for width does not."""
    cells = list(row.cells)
    for left, right in row.spans:
        if not left <= name <= right:
            cells[left : right + 1] = [cells[left]] * (right + 1 - left)
    return replace(row, cells=tuple(cells)) if row.spans else row


def by_combatant(rows: list[GridRow], name: int) -> list[list[GridRow]]:
    """The rows of each combatant. A name that is merged over several rows is one combatant."""
    groups: list[list[GridRow]] = []
    for row in rows:
        if name in row.continued and groups and groups[-1][0].cell(name) == row.cell(name):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups
