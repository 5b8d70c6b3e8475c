from worthwhile.cli import main

main()
