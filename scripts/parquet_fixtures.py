"""Writes the Parquet files that the reader is tested on, with PyArrow and fastparquet.

Run from the root of the repository: python scripts/parquet_fixtures.py
"""

import base64
import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as encryption

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SPARSE = ".....6....59.....82....8....45........3........6..3.54...325..6.................."


def cells(board):
    return [0 if cell == "." else int(cell) for cell in board]


def rows(board):
    return [cells(board[start : start + 9]) for start in range(0, 81, 9)]


def path_of(name):
    return f"dataset/internal/parquet/testdata/{name}.parquet"


def write(name, columns, **options):
    pq.write_table(pa.table(columns), path_of(name), store_schema=False, write_statistics=False, **options)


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
write("halves", {"puzzle": pa.array([np.array(cells(PUZZLE), np.float16)] * 2), "rating": np.array([7.25, -0.5], np.float16)}, compression="lz4")
decimals = {"puzzle": [PUZZLE] * 2, "rating": pa.array([Decimal("7.2"), Decimal("-1.5")], pa.decimal128(4, 1))}
write("decimals", decimals, compression="brotli")
write("whole_decimals", decimals, store_decimal_as_integer=True)
write("unsigned", {"puzzle": [PUZZLE], "rating": pa.array([3_000_000_000], pa.uint32())})
write("dates", {"puzzle": [PUZZLE], "rating": [datetime.date(2024, 1, 1)]})
write("nulls", {"puzzle": [[cell or None for cell in cells(SPARSE)]] * 130})
write("masked", {"board": [SOLUTION], "masked": [PUZZLE]})
write("rules", {"puzzle": [SPARSE] * 3, "variant": ["diagonal", "train", None], "cages": [None, [], [{"sum": 3, "cells": [0, 1]}]]})
pd.DataFrame({"puzzle": [PUZZLE]}, dtype=object).to_parquet(path_of("old_lz4"), engine="fastparquet", compression="LZ4")


class KeysInTheOpen(encryption.KmsClient):
    def wrap_key(self, key, name):
        return base64.b64encode(key)

    def unwrap_key(self, key, name):
        return base64.b64decode(key)


for name, plain_footer in ("encrypted", False), ("encrypted_column", True):
    keys = encryption.EncryptionConfiguration(footer_key="a", column_keys={"b": ["puzzle"]}, plaintext_footer=plain_footer)
    factory = encryption.CryptoFactory(lambda _: KeysInTheOpen())
    write(name, {"puzzle": [PUZZLE]}, encryption_properties=factory.file_encryption_properties(encryption.KmsConnectionConfig(), keys))
pd.DataFrame({"puzzle": [PUZZLE, SPARSE], "solution": [SOLUTION, None]}, dtype=object).to_parquet(path_of("fastparquet"), engine="fastparquet")
