#!/usr/bin/env bash
# check.sh CINE RUNTIME_LIBRARY LUA_LIBRARY: holds today's build to what was released. Files here may
# be added, and never changed; docs/compatibility.md has the promise.
set -euo pipefail
cine=$1 runtime=$2 binding=$3
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile() { cc -std=c11 -pedantic -Wall -Wextra -Werror -I../../runtime/include "$@"; }

# Every function keeps its type and is still defined.
compile -c interface.c -o "$work/interface.o"
nm -u "$work/interface.o" | grep -o 'cine_.*' | sort >"$work/wanted"
nm -g --defined-only "$runtime" "$binding" | grep -o ' T _\?cine_.*' | grep -o 'cine_.*' | sort >"$work/defined"
diff /dev/null <(comm -23 "$work/wanted" "$work/defined")

compile host.c "$runtime" -lm -o "$work/host"
for log in format-1/*.log; do
  name=${log%.log}
  asset=$(head -n 1 "$log")
  {
    echo "$asset"
    "$work/host" format-1/game.cine "$asset"
    "$work/host" format-1/game.cine "$asset" "$name.player" "$name.director"
  } | diff "$log" -
done
"$cine" dump format-1/game.cine >/dev/null

while read -r rule; do
  "$cine" explain "$rule" >/dev/null
done <rules.txt

while read -r command flags; do
  help=$("$cine" "$command" --help)
  for flag in $flags; do
    grep -qwe "$flag" <<<"$help" || { echo "\`cine $command\` has lost $flag" >&2; exit 1; }
  done
done <commands.txt
