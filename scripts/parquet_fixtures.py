"""Writes the Parquet files that the reader is tested on, with PyArrow.

Run from the root of the repository: python scripts/parquet_fixtures.py
"""

import pyarrow as pa
import pyarrow.parquet as pq

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SPARSE = ".....6....59.....82....8....45........3........6..3.54...325..6.................."


def cells(board):
    return [0 if cell == "." else int(cell) for cell in board]


def rows(board):
    return [cells(board[start : start + 9]) for start in range(0, 81, 9)]


def write(name, columns, **options):
    path = f"dataset/internal/format/testdata/{name}.parquet"
    pq.write_table(pa.table(columns), path, store_schema=False, write_statistics=False, **options)


def strings(kind):
    return {
        "source": pa.array(["a", "b", "c", "d"], kind),
        "question": pa.array([PUZZLE, SPARSE, None, PUZZLE.replace(".", "0")], kind),
        "answer": pa.array([SOLUTION, None, SOLUTION, SOLUTION], kind),
        "rating": [12, None, 1, 3],
    }


write("hub", strings(pa.string()), compression="snappy", row_group_size=3)
write("large", strings(pa.large_string()), compression="zstd", data_page_version="2.0", write_page_checksum=True)
write("plain", strings(pa.string()), compression="none", use_dictionary=False)
write(
    "lists",
    {
        "puzzle": pa.array([cells(PUZZLE), [cell or None for cell in cells(SPARSE)], None, cells(PUZZLE)[1:]], pa.list_(pa.int8())),
        "solution": pa.array([cells(SOLUTION), None, [], None], pa.list_(pa.float32())),
    },
    compression="none",
)
write("nested", {"puzzle": [rows(PUZZLE), rows(SPARSE)], "solution": [rows(SOLUTION), None]}, compression="gzip")
write("unnamed", {"id": [1], "y": [SOLUTION], "x": [PUZZLE]})
write("numbers", {"puzzle": [4.3e78]})
write("unrelated", {"city": ["Oslo"], "rain": [763]})
