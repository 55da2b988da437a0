"""Checks that users get the code that was proved: headers, build files and assembly twins."""
