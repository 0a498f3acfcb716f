#!/usr/bin/env bash
# Holds a build to each release in tests/frozen. docs/compatibility.md has the promise.
#
#   check.sh files                          no frozen file is changed, removed or unlisted
#   check.sh output CINE                    each call of calls.txt gives its status and its output
#   check.sh flags CINE                     each call of flags.txt is accepted, and each name is known
#   check.sh interface LIBRARY...           the headers fit interface.c, and its functions are defined
#   check.sh pack CINE RUNTIME_LIBRARY      the pack, its snapshots and a new bake play as they did
#   check.sh package BUILD_FOLDER           a game builds against that build's installed package
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
frozen=$here/../frozen
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
failures=0
events='[]'

fail() {
  echo "${version:+Release $version: }$*" >&2
  failures=$((failures + 1))
}

rows() { grep -v '^#\|^$' "$1"; }

absolute() { echo "$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"; }

compile() { cc -std=c11 -pedantic -Wall -Wextra -Werror -I"$here/../../runtime/include" "$@"; }

# compare WHAT EXPECTED ACTUAL: the expected file's extension names the format.
compare() {
  local faults
  cmp -s "$2" "$3" && return
  faults=$(jq -nr --arg format "${2##*.}" --argjson events "$events" \
    --rawfile expected "$2" --rawfile actual "$3" -f "$here/compare.jq" 2>&1) || faults+=" (it cannot be read)"
  [ -z "$faults" ] || fail "$1 does not match ${2##*/}:"$'\n'"$faults"
}

check_files() {
  local sum=(shasum -a 256)
  if command -v sha256sum >/dev/null; then sum=(sha256sum); fi
  cd "$frozen"
  find . -type f -print0 | LC_ALL=C sort -z | xargs -0 "${sum[@]}" | diff "$here/frozen.sha256" - ||
    fail "Restore each frozen file marked <. Add the line of a new file to tests/compatibility/frozen.sha256."
}

check_output() {
  local cine expected folder wanted arguments status result written
  cine=$(absolute "$1")
  events=$(jq -cs --argjson earlier "$events" 'map(.event) + $earlier | unique' "$release"/expected/*.jsonl)
  while read -r expected folder wanted arguments; do
    IFS=: read -r expected written <<<"$expected"
    cd "$release/$folder"
    rm -f ../result
    status=0
    # shellcheck disable=SC2086  # The arguments are to be split into words.
    "$cine" $arguments </dev/null >"$work/out" 2>"$work/err" || status=$?
    [ "$status" = "$wanted" ] || fail "\`cine $arguments\` exits with $status, not $wanted: $(cat "$work/err")"
    if [ -e ../result ]; then result=../result; else result=$work/out; fi
    [ "$expected" = - ] || compare "\`cine $arguments\`" "$release/expected/$expected" "${written:-$result}"
  done < <(rows "$release/calls.txt")
}

# Succeeds if the command is still running a moment after its first output.
keeps_running() {
  local process tries
  : >"$work/out"
  "$@" </dev/null >"$work/out" 2>&1 &
  process=$!
  for ((tries = 0; tries < 600; ++tries)); do
    if [ -s "$work/out" ] || ! kill -0 "$process" 2>/dev/null; then break; fi
    sleep 0.05
  done
  sleep 0.2
  kill "$process" 2>/dev/null || return 1
  wait "$process" || true
}

lsp_session() {
  local message
  for message in '"id":1,"method":"initialize","params":{"capabilities":{}}' '"id":2,"method":"shutdown"' '"method":"exit"'; do
    message='{"jsonrpc":"2.0",'$message'}'
    printf 'Content-Length: %d\r\n\r\n%s' "${#message}" "$message"
  done
}

# Prints the standard input of a call with these arguments.
input_for() {
  if [ "$1" = lsp ]; then lsp_session; fi
  while [ $# -gt 1 ]; do
    if [ "$1" = --stdin-name ]; then cat "$2"; fi
    shift
  done
}

check_names() {
  local rule command flags flag help
  while read -r rule; do
    "$1" explain "$rule" </dev/null >"$work/out" 2>&1 || fail "The rule $rule is lost."
  done < <(rows "$release/rules.txt")
  while read -r command flags; do
    help=$("$1" "$command" --help </dev/null) || fail "\`cine $command\` is lost."
    for flag in $flags; do
      grep -qwe "$flag" <<<"$help" || fail "\`cine $command\` has lost $flag."
    done
  done < <(rows "$release/commands.txt")
}

check_flags() {
  local cine arguments
  cine=$(absolute "$1")
  if [ -e "$release/rules.txt" ]; then check_names "$cine"; fi
  if [ -d "$release/forms" ]; then cd "$release/forms"; else cd "$release/game"; fi
  while read -ra arguments; do
    case "${arguments[*]}" in
      *--watch*) keeps_running "$cine" "${arguments[@]}" ;;
      *) input_for "${arguments[@]}" >"$work/in" && "$cine" "${arguments[@]}" <"$work/in" >"$work/out" 2>&1 ;;
    esac || fail "\`cine ${arguments[*]}\` is refused: $(cat "$work/out")"
  done < <(rows "$release/flags.txt")
}

check_interface() {
  local missing
  [ -e "$release/interface.c" ] || return 0
  compile -c "$release/interface.c" -o "$work/interface.o"
  nm -u "$work/interface.o" | grep -o 'cine_.*' | sort >"$work/wanted"
  nm -g --defined-only "$@" | grep -o ' T _\?cine_.*' | grep -o 'cine_.*' | sort >"$work/defined"
  missing=$(comm -23 "$work/wanted" "$work/defined")
  [ -z "$missing" ] || fail "These functions are not defined:"$'\n'"$missing"
}

# plays_as LOG ARGUMENT...
plays_as() {
  "$work/host" "${@:2}" >"$work/out" || fail "\`host ${*:2}\` fails."
  compare "\`host ${*:2}\`" "$1" "$work/out"
}

check_pack() {
  local log name asset frame snapshots
  "$1" build "$release/game" -o "$release/pack/rebaked.cine" >"$work/out" 2>&1 || fail "$(cat "$work/out")"
  compile "$release/pack/host.c" "$2" -lm -o "$work/host"
  cd "$release/pack"
  for log in *.log; do
    read -r _ _ asset _ <"$log"
    plays_as "$log" game.cine "$asset"
    plays_as "$log" rebaked.cine "$asset"
  done
  # A restored play must give the rest of the whole one's log, unless it has a log of its own.
  while read -r name asset frame; do
    if [ -e "$name.rest" ]; then
      cat "$name.rest"
    else
      echo && awk -v frame="$frame" '$1 >= frame' "${asset##*/}.log"
    fi >"$work/$name.log"
    snapshots=("$name.player" "$name.director")
    if [ -e "$name.store" ]; then snapshots+=("$name.store"); fi
    plays_as "$work/$name.log" game.cine "$asset" restore "$frame" "${snapshots[@]}"
  done < <(rows snapshots.txt)
}

check_package() {
  local shared
  [ -d "$release/package" ] || return 0
  rm -rf "$work/game"
  shared=$(sed -n 's/^CINE_BUILD_SHARED:BOOL=//p' "$1/CMakeCache.txt")
  {
    cmake --install "$1" --prefix "$work/prefix" &&
      cmake -S "$release/package" -B "$work/game" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" \
        -DHAS_SHARED_RUNTIME="$shared" &&
      ninja -C "$work/game"
  } >"$work/out" 2>&1 || fail "$(cat "$work/out")"
}

if [ "$1" = files ]; then
  check_files
else
  start=$PWD
  for original in "$frozen"/[0-9]*; do
    # The calls run in a copy, as some write files, and no repository may lie around them.
    version=${original##*/}
    release=$work/release
    cd "$start"
    rm -rf "$release"
    cp -R "$original" "$release"
    "check_$1" "${@:2}"
  done
fi
[ "$failures" = 0 ]
