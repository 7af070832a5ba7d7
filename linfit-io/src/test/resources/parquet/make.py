"""Writes the Parquet fixtures beside this script. Needs pyarrow, polars and pandas."""

import datetime as dt
import os
import shutil
import uuid
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def write(name, table, **options):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    table = table if isinstance(table, pa.Table) else pa.table(table)
    pq.write_table(table, name + ".parquet", store_schema=False, **options)


# One table in every layout. The tests compute the same cells from the row number.
rows = range(300)
sample = pa.table(
    {
        "double": [None if i % 7 == 3 else i / 8 - 9 for i in rows],
        "float": pa.array([None if 64 <= i < 192 else i / 4 for i in rows], pa.float32()),
        "int": pa.array([i * i % 101 - 50 for i in rows], pa.int32()),
        "long": [None if i % 2 else i * 10**10 for i in rows],
        "flag": [None if i % 11 == 0 else i % 3 == 0 for i in rows],
        "word": [None if i % 13 == 5 else "wé" + str(i // 20) for i in rows],
        "money": pa.array([Decimal(i * 37 - 999).scaleb(-2) for i in rows], pa.decimal128(9, 2)),
    }
)
small = dict(row_group_size=200, data_page_size=64, write_batch_size=32)
for codec in ["none", "snappy", "gzip", "zstd", "lz4"]:
    write("layouts/v1-" + codec, sample, compression=codec, **small)
    write("layouts/v2-" + codec, sample, compression=codec, data_page_version="2.0",
          use_dictionary=False, **small)
write("layouts/old", sample, version="1.0", write_statistics=False)
write("layouts/full-dictionary", sample, dictionary_pagesize_limit=64, **small)
write("layouts/checksums", sample, compression="none", write_page_checksum=True)
required = sample.schema.set(2, pa.field("int", pa.int32(), nullable=False))
write("layouts/required", sample.cast(required), use_dictionary=False)
for version in ["1.0", "2.0"]:
    own = dict(use_dictionary=False, compression="none", data_page_version=version, **small)
    write("layouts/delta-v" + version[0], sample, **own, column_encoding={
        "int": "DELTA_BINARY_PACKED", "long": "DELTA_BINARY_PACKED", "flag": "RLE",
        "word": "DELTA_BYTE_ARRAY", "money": "DELTA_BYTE_ARRAY"})
    write("layouts/split-v" + version[0], sample, **own, column_encoding={
        "word": "DELTA_LENGTH_BYTE_ARRAY",
        **{name: "BYTE_STREAM_SPLIT" for name in ["double", "float", "int", "long", "money"]}})
pl.from_arrow(sample).write_parquet("layouts/polars.parquet", row_group_size=150)
write("brotli", {"a": [1.5], "b": [2.5]}, compression={"a": "snappy", "b": "brotli"})

moments = [dt.datetime(2024, 2, 29, 12, 30, 1, 250000), dt.datetime(1969, 12, 31, 23, 59, 59, 500000), None]
types = {
    "i8": pa.array([-128, 127, None], pa.int8()),
    "i64": pa.array([2**53, 2**53 + 1, None], pa.int64()),
    "u8": pa.array([0, 255, None], pa.uint8()),
    "u32": pa.array([1, 2**32 - 1, None], pa.uint32()),
    "u64": pa.array([2**63 + 1025, 2**64 - 1, None], pa.uint64()),
    "f32": pa.array([0.1, float("nan"), None], pa.float32()),
    "d9": pa.array([Decimal("0.30"), Decimal("-1234567.89"), None], pa.decimal128(9, 2)),
    "d18": pa.array([Decimal("900719925474.099301"), Decimal("-0.000001"), None], pa.decimal128(18, 6)),
    "d38": pa.array([Decimal("9007199254740993.000000000000000001"), Decimal("-0.1"), None], pa.decimal128(38, 18)),
    "day": [dt.date(2024, 2, 29), dt.date(1969, 12, 31), None],
    **{unit: pa.array(moments, pa.timestamp(unit)) for unit in ["ms", "us", "ns"]},
    "zoned": pa.array(moments, pa.timestamp("us", "Asia/Tokyo")),
    "list": [[1, 2], [], None],
    "struct": [{"a": 1, "b": {"c": "x", "d": [1.0]}}, None, None],
    "bytes": [b"\xff", b"", None],
    "clock": [dt.time(1, 2), None, None],
    "id": pa.array([uuid.UUID(int=1).bytes, None, None], pa.uuid()),
    "nothing": pa.nulls(3),
    "no_numbers": pa.nulls(3, pa.float64()),
    "no_words": pa.nulls(3, pa.string()),
    "country": ["NA", "", "Re\u0301union"],
    "digits": ["007", " 1.5e1", "NaN"],
    "stray": ["1", "about 900", "3"],
    "days": ["2024-02-29", "1969-12-31", None],
}
write("types", types)
write("types-legacy", {name: types[name] for name in ["d9", "d18", "ns"]},
      store_decimal_as_integer=True, use_deprecated_int96_timestamps=True)
pd.DataFrame({"y": [1.5, 2.5, 4.0]}, index=[7, 3, 9]).to_parquet("pandas.parquet")
write("late-numbers", {"area": ["unknown"] * 1100 + ["1", "2"] * 600})
write("no-rows", sample.slice(0, 0))

# Row groups of several batches each, whose pages end in different rows from column to column.
rows = range(250_000)
write("long", {
    "a": [i // 100 / 2 for i in rows],
    "b": [None if i % 10 == 0 else i // 7 % 50 for i in rows],
    "c": [None if i < 70_000 else "g" + str(i % 5) for i in rows],
}, row_group_size=200_000, data_page_size=90_000, max_rows_per_page=10**6, compression="zstd",
    compression_level=19, use_dictionary=["c"])

shutil.rmtree("folder", ignore_errors=True)
write("folder/year=2023/town=A%2FB+C/part-2", {"y": [1.0, 2.0], "x": pa.nulls(2)})
write("folder/year=2023/town=A%2FB+C/part-10", {"y": [3.0], "x": pa.array([5], pa.int32())})
write("folder/year=2024/town=__HIVE_DEFAULT_PARTITION__/part-0", {"x": [6.5], "y": [4.0]})
write("text-y", {"y": ["high"], "x": [1.0]})
write("number-y", {"y": [1.0], "x": [1.0]})
