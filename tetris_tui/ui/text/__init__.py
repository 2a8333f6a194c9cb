"""The words and figures that the screens and the command line show."""
