"""A matplotlib function becomes a live lab. Start at `lab.py`.

Nothing here knows a lab's subject: `conventions.py` is how a caller tells what it needs.
This file imports nothing, because the Jupyter server loads `server.py`, and needs no matplotlib.
"""
