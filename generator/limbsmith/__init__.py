"""Fast, proved field arithmetic and elliptic-curve kernels for your prime."""
