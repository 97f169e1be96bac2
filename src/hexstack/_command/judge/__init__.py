"""Tries solutions on cases, and explains their failures. It knows no problem."""
