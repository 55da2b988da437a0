"""Studies of primes and curves: evaluate, audit and search."""
