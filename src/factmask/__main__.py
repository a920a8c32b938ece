from factmask.cli.main import program

program()
