"""The rule sets, as data and small functions, and the modes made of them."""
