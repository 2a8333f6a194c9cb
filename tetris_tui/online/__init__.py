"""The lobby and its protocol: players send commands, and get views back."""
