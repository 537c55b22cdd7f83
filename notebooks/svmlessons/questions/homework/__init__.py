"""Homework: one page for a class, the files that it saves, and their marks."""
