"""A matplotlib function becomes a live lab. Start at `lab.py`. Nothing here knows of SVMs.

This file imports nothing, because the Jupyter server loads `server.py`, and needs no matplotlib.
"""
