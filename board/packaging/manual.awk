# Reads the overview and then each command's --help from standard input, and fills them into the
# template of the man page that follows.

BEGIN {
    least_sharers = 5 # an option that so many commands have is described only once
    print ".\\\" Written by make-manual from tarsier.1.in and the command's --help."
}

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    sub(/^ +/, "", text)
    return (text ~ /^[.']/ ? "\\&" : "") text
}

# The syntax is the option's names and, in capitals or as choices, its value.
function add_option(line,    syntax) {
    match(line, /^  (-., )?--[^ ]+( [^ ]+)?/)
    syntax = substr(line, 3, RLENGTH - 2)
    options[page, ++option_count[page]] = syntax "\n"
    if (substr(line, RLENGTH + 1) ~ /[^ ]/)
        describe_option(substr(line, RLENGTH + 1))
}

function describe_option(text) {
    sub(/^ +/, "", text)
    sharers[options[page, option_count[page]] = options[page, option_count[page]] text]++
}

function print_option(option,    parts, value) {
    split(option, parts, "\n")
    match(parts[1], /--[^ ]+/)
    value = substr(parts[1], RSTART + RLENGTH)
    print ".TP\n\\fB" roff(substr(parts[1], 1, RSTART + RLENGTH - 1)) "\\fR" \
        (value ? " \\fI" roff(value) "\\fR" : "")
    print roff(parts[2])
}

function print_command(page,    i, option, shared) {
    print ".SS " roff(usage[page])
    printf "%s", summary[page]
    for (i = 1; i <= option_count[page]; i++) {
        option = options[page, i]
        if (sharers[option] < least_sharers) {
            print_option(option)
            continue
        }
        match(option, /--[^ \n]+/)
        shared = shared (shared ? ", " : "") substr(option, RSTART, RLENGTH)
        if (!is_common[option]++)
            common[++common_count] = option
    }
    print ".PP\nCommon options: " roff(shared) "."
    printf ".PP\nExample:\n.RS\n.EX\n%s.EE\n.RE\n", example[page]
}

FILENAME != "-" {
    if ($0 == "@INPUTS@")
        printf "%s", inputs
    else if ($0 == "@COMMANDS@")
        for (i = 2; i <= page; i++)
            print_command(i)
    else if ($0 == "@COMMON_OPTIONS@")
        for (i = 1; i <= common_count; i++)
            print_option(common[i])
    else
        print
    next
}

/^Usage: / { usage[++page] = substr($0, 8); section = "summary"; next }
/^(Commands|Options|Examples?):$|^INPUT / { section = $1; next }
/^$/ { next }

section == "summary" { summary[page] = summary[page] roff($0) "\n" }
section == "Options:" && /^  -/ { add_option($0) }
section == "Options:" && /^   / { describe_option($0) }
section == "INPUT" && page == 1 && /^  / { inputs = inputs ".IP \\(bu 2\n" roff($0) "\n" }
section ~ /^Example/ { example[page] = example[page] roff($0) "\n" }
