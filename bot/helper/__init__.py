"""A second process that draws and thinks for `hearts run`, so that clicks have a core's use."""
