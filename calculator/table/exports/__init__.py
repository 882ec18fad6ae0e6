"""A table as a file, and a new table from one."""
