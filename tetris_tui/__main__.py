from tetris_tui.cli import main

main()
