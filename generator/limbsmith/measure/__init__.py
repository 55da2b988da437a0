"""Times machine code: ours and other people's, interleaved on one core."""
