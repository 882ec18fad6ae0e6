"""The Django app. Each feature is a package; `docs/architecture.md` has the map."""
