# shellcheck shell=bash
# Completion for vitrine. Commands, options and cards come from the program itself.

# Offers those lines of standard input that begin with the word being typed. They are never
# expanded, as they would be by `compgen -W`: a card's name may hold anything.
_vitrine_offer() {
    local line quoted
    while IFS= read -r line; do
        printf -v quoted %q "$line"
        [[ $quoted == "$cur"* ]] && COMPREPLY+=("$quoted")
    done
}

_vitrine_cards() {
    local i config=()
    for ((i = 2; i < ${#words[@]} - 1; i++)); do
        [[ ${words[i]} == -c || ${words[i]} == --config ]] && config=(-c "${words[i + 1]}")
    done
    "$1" check --print "${config[@]}" 2>/dev/null | sed -n 's/^\[card \(.*\)\]$/\1/p'
}

_vitrine() {
    local cur prev words cword
    _init_completion -s || return
    local command=${words[1]}

    case $prev in
    -c | --config) _filedir ini ;;
    -o | --output | --input) _filedir ;;
    --card) _vitrine_offer < <(_vitrine_cards "$1") ;;
    --display) _vitrine_offer < <(compgen -G '/sys/class/drm/card*-*' | cut -d- -f2-) ;;
    --at | --date | --fps | --only | --seconds | --sign | --size | --uptime) ;;
    *)
        if [[ $cur == -* ]]; then
            _vitrine_offer < <("$1" "${words[@]:1:cword > 1}" --help 2>/dev/null |
                sed -nE 's/^ +(-., )?(--[a-z-]+).*/\2/p')
        elif ((cword == 1)); then
            _vitrine_offer < <("$1" --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+) .*/\1/p')
        else
            case $command in
            init) _filedir -d ;;
            screenshot) _filedir png ;;
            show) _vitrine_offer < <(_vitrine_cards "$1") ;;
            set) ((cword == 2)) && _vitrine_offer < <("$1" status 2>/dev/null |
                sed -n 's/^value \([^:]*\):.*/\1/p') ;;
            screen) _vitrine_offer <<<$'on\noff\nauto' ;;
            test-card) _vitrine_offer <<<$'on\noff' ;;
            esac
        fi
        ;;
    esac
    return 0
}

complete -F _vitrine vitrine
