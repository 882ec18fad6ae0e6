"""`python -m benchmarks` measures everything in `docs/performance.md`."""
