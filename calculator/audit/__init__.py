"""Checking a sheet on the web: the upload, the process that works on it, and the report."""
