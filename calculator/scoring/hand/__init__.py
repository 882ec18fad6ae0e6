"""The calculator page: entering one hand and reading its settlement."""
