"""What both problems need: checks, reading text, threads and the choice of backend."""
