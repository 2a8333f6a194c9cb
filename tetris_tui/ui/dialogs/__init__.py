"""Questions and help, over the screen that asked for them."""
