"""What a folder is made of: its parts and frames, and writing it safely."""
