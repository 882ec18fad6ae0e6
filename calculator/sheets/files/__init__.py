"""From a file's bytes to its worksheets, as rows of text."""
