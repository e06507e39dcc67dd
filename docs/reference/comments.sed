# The headers have plain comments. This marks them for Doxygen as it reads them.

# The first describes the file.
1s|^/\* |/** @file\n * |

# One that starts a line describes what follows, and one after code describes that code.
s|^( *)/\* |\1/** |
s|([^ ] +)/\* |\1/**< |
