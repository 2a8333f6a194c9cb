"""The paths of the settings file and the database, in the system's usual folders."""

from pathlib import Path

import platformdirs

_APP_NAME = "tetris-tui"
DATABASE_NAME = "records.sqlite3"


def config_file() -> Path:
    return platformdirs.user_config_path(_APP_NAME, appauthor=False) / "config.toml"


def data_dir() -> Path:
    return platformdirs.user_data_path(_APP_NAME, appauthor=False)


def database_file() -> Path:
    return data_dir() / DATABASE_NAME
