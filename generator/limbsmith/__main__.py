from limbsmith.cli import main

main()
