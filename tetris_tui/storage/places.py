"""Where files go."""

from pathlib import Path

import platformdirs

_APP = "tetris-tui"
DATABASE_NAME = "records.sqlite3"


def config_file() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False) / "config.toml"


def data_dir() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def database_file() -> Path:
    return data_dir() / DATABASE_NAME
