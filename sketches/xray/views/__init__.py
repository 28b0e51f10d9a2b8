"""The X-ray's parts on the screen. Each holds the shared `Ink`, and draws only what has changed.

Start reading at `layout.py`, which says where they go, and `list_view.py`, which most are made of.
"""
