# shellcheck shell=bash
# Bash completion for fitrace. Commands and options come from its own help, so they never lag.

_fitrace_commands() {
    "$1" --help 2>/dev/null | sed -n '/^Commands/,/^$/s/^  \([a-z0-9-]*\) .*/\1/p'
}

# Prints an option a line: its name, then the placeholder of its value if it takes one.
_fitrace_options() {
    "$1" "$2" --help 2>/dev/null |
        sed -nE '/^Options/,/^$/s/^ +(-., )?(--[a-z0-9-]+( [A-Z]+\b)?).*/\2/p'
}

_fitrace() {
    local program=${1/#\~/$HOME} word=${2#=} previous=$3 command=${COMP_WORDS[1]} choices=
    COMPREPLY=()
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}

    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        choices="$(_fitrace_commands "$program") --help --version"
    elif [[ $previous == --format && $command == yaml ]]; then
        choices="yaml json"
    elif [[ $previous == --format && $command == diagnose ]]; then
        choices="text yaml json sarif suppressions"
    elif [[ $previous == --format ]]; then
        choices="text yaml json"
    elif [[ $previous == --to ]]; then
        choices="chrome otf2 folded"
    elif [[ $previous == --fail-on ]]; then
        choices="error warning note never"
    elif [[ $word == -* ]]; then
        choices=$(_fitrace_options "$program" "$command" | cut -d ' ' -f 1)
    elif [[ $command == run && $COMP_CWORD == 2 ]]; then
        mapfile -t COMPREPLY < <(compgen -c -- "$word")
    elif [[ $command == run || $previous == -o || $previous == --output || $previous == --suppress ]]; then
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
    elif ! _fitrace_options "$program" "$command" | grep -qF -- "$previous "; then
        mapfile -t COMPREPLY < <(
            compgen -d -- "$word"
            [[ $command == list || $command == clean ]] || compgen -f -- "$word" | grep -E '\.(pack|zst)$'
        )
    fi
    [[ -z $choices ]] || mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o filenames -F _fitrace fitrace
