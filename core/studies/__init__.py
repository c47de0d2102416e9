"""What the views ask for: sweeps, comparisons and summaries, made from the solvers' results."""
