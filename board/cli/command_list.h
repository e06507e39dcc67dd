/* The commands, in the order of `tarsier --help`. Each is NAME_command in commands/NAME.c. */
COMMAND(minmax)
COMMAND(blur)
COMMAND(sobel)
COMMAND(harris)
COMMAND(corners)
COMMAND(info)
COMMAND(selftest)
COMMAND(bench)
