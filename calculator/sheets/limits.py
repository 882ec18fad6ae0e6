"""How large a sheet may be. This is imported without Django."""

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 400 * MEGABYTE  # 100,000 full rows are about 300 MB as .ods
MOST_ROWS = 100_000
LAST_ROW = 3 * MOST_ROWS  # leaves room for empty rows between them
MOST_COLUMNS = 200
MOST_CELLS = 60 * MOST_ROWS
