"""The first window on the padded input, beside the kernel and the maps that it leads to."""

from collections.abc import Container, Sequence
from itertools import product

from grader.engine.pictures import Board, Boards, Tile
from grader.engine.prose import Shown, Text, Valuer
from grader.models.convolution.spec import ConvolutionSpec
from grader.models.parts.arrays import Rows
from grader.models.parts.windows import Window

MOST_SQUARES_ALONG = 12
MOST_CHANNELS_DRAWN = 3

_Square = tuple[int, ...]
_CORNER = {(0, 0)}


def windows_picture(
    value: Valuer, spec: ConvolutionSpec, index: int, sums: Rows, outputs: Rows, pooled: Rows
) -> Boards | None:
    """For the filter with this index, or without filters for this channel."""
    if max(_padded_shape(spec)) > MOST_SQUARES_ALONG or len(spec.channels) > MOST_CHANNELS_DRAWN:
        return None

    def board(caption: Text, rows: Rows, shaded: Container[_Square]) -> Board:
        return _board(caption, [[Shown(value(each)) for each in row] for row in rows], shaded)

    boards = _inputs_and_kernels(spec, index) if spec.filters else []
    if sums:
        boards.append(board(Text("Sums"), sums, _CORNER))
    if pooled:
        source = Text("Before pooling") if sums else Text("Input")
        boards.append(board(source, outputs, _first_place(spec.pool_windows)))
        boards.append(board(Text("Pooled"), pooled, _CORNER))
    elif outputs is not sums:
        boards.append(board(Text("Activations"), outputs, _CORNER))
    return Boards(Text("Each shaded window gives the shaded value in the next map"), boards)


def _padded_shape(spec: ConvolutionSpec) -> Sequence[int]:
    return list(map(len, _padded_indices(spec))) if spec.filters else spec.input_shape


def _padded_indices(spec: ConvolutionSpec) -> list[range]:
    axes = zip(spec.windows, spec.input_shape, strict=True)
    return [range(-window.before, length + window.after) for window, length in axes]


def _inputs_and_kernels(spec: ConvolutionSpec, index: int) -> list[Board]:
    rows, columns = _padded_indices(spec)
    is_padded = [len(rows), len(columns)] != list(spec.input_shape)
    step, boards = -1 if spec.flip else 1, []
    for channel, kernel in enumerate(spec.filters[index]):
        caption = Text("Padded input") if is_padded else Text("Input")
        if len(spec.channels) > 1:
            caption = Text("Channel {number}", number=channel + 1)
        padded = [[spec.entry(channel, i, j) for j in columns] for i in rows]
        weights = [row[::step] for row in kernel[::step]]
        boards.append(_board(caption, padded, _first_place(spec.windows)))
        boards.append(_board(Text("Turned kernel") if spec.flip else Text("Kernel"), weights, ()))
    return boards


def _first_place(windows: Sequence[Window]) -> set[tuple[int, ...]]:
    return set(product(*(range(0, window.span, window.dilation) for window in windows)))


def _board(caption: Text, rows: Sequence[Sequence[object]], shaded: Container[_Square]) -> Board:
    tiles = [
        [Tile([entry], "tinted" if (i, j) in shaded else "plain") for j, entry in enumerate(row)]
        for i, row in enumerate(rows)
    ]
    return Board(caption, tiles)
