"""Linear algebra that knows nothing of models: QR, sums of products, and a careful SVD."""

# A column counts as a mix of others when they explain all but this share of its length.
DEPENDENT = 1e-13
