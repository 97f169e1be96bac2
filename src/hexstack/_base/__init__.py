"""Errors and checks, reading text, threads and files. It knows no problem."""
