"""The solvers behind Lasso Lab. They need no Qt, so they also work from a notebook."""
