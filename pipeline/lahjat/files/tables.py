"""Tables with named columns, separated by tabs, commas, semicolons or bars."""

import csv
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from lahjat.errors import InputError
from lahjat.files.lines import display_name, read_lines

SEPARATORS = "\t,;|"
HEADER_WITHIN_LINES = 20
# What a spreadsheet makes of a cell that holds a quote. Any other quote in a tab-separated file is text.
_SPREADSHEET_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)+"')


def column_key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def read_table(path: Path, columns: Mapping[str, str], encoding: str | None = None) -> Iterator[dict[str, str]]:
    return (cells for _, cells in read_numbered_rows(path, columns, encoding))


def read_numbered_rows(
    path: Path, columns: Mapping[str, str], encoding: str | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and its cells in the wanted columns. `columns` maps each accepted heading to its key.

    Title lines above the header, empty rows and repeats of the header are passed over.
    """
    name, lines = display_name(path), read_lines(path, encoding)
    head = list(islice(lines, HEADER_WITHIN_LINES))
    start, separator, header = _find_header(head, columns, name)
    wanted = [(place, columns[key]) for place, cell in enumerate(header) if (key := column_key(cell)) in columns]
    if len({key for _, key in wanted}) < len(wanted):
        raise InputError(f"{name}: two columns mean the same among {', '.join(header[place] for place, _ in wanted)}")
    quoted = separator != "\t" or head[start].startswith('"')
    reader = csv.reader(
        (line + "\n" for line in chain(head[start + 1 :], lines)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=quoted,
        strict=True,
    )
    try:
        for cells in reader:
            if not "".join(cells).strip() or cells == header:
                continue
            if any(cell.strip() for cell in cells[len(header) :]):
                raise csv.Error(f"{len(cells)} cells under a header of {len(header)}")
            cells += [""] * (len(header) - len(cells))
            row = {key: (cells[place] if quoted else _unquote(cells[place])).strip() for place, key in wanted}
            yield start + 1 + reader.line_num, row
    except csv.Error as error:
        raise InputError(f"{name}, line {start + 1 + reader.line_num}: {error}") from error


def _find_header(head: list[str], columns: Mapping[str, str], name: str) -> tuple[int, str, list[str]]:
    """The first of the lines that hold the most known headings."""
    readings = [
        (number, separator, next(csv.reader([line.replace("\r", " ")], delimiter=separator, skipinitialspace=True), []))
        for number, line in enumerate(line[: csv.field_size_limit()] for line in head)
        for separator in SEPARATORS
    ]
    known = [len({column_key(cell) for cell in cells} & columns.keys()) for _, _, cells in readings]
    if not any(known):
        headings = ", ".join(dict.fromkeys(columns.values()))
        raise InputError(f"{name} {'has no header row' if head else 'is empty'}; expected columns such as {headings}")
    return readings[known.index(max(known))]


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell.startswith('"') and _SPREADSHEET_QUOTED.fullmatch(cell) else cell
