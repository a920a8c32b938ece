from factmask.cli.main import main

main()
