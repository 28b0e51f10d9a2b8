"""The X-ray's parts on the screen. They share one `PanelGraphics`, and redraw only on a change.

Start reading at `layout.py`, which says where they go, and `list_view.py`, which most are made of.
"""
