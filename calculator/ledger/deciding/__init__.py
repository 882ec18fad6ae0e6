"""The arms of `decide.decide`, by what they are about."""
