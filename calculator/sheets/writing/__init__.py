"""From records to the rows and workbooks that we hand out."""
