"""The longer arms of `fold.apply`, by the part of the state that they change."""
