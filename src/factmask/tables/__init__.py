"""Tables as people bring them: CSV, TSV, JSON Lines, Parquet and xlsx, gzipped or not."""
