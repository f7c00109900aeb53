"""Runs a project's benchmarks under pytest, as src/runners/workers/protocol.ts asks."""
