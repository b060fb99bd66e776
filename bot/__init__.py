"""The process: settings, command line, client wiring and the demo."""
