"""From a table whose shape is known to a finding for each hand."""
