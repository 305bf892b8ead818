"""Injects faults into running scans and history runs, and checks what is left. See docs/faults.md."""
