"""From a scene to a frame for the page, or to a figure to keep."""
