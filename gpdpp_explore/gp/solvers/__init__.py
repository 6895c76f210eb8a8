"""One file for each way of holding a covariance matrix."""
