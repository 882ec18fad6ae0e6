"""The clauses that steps and refusals cite."""
