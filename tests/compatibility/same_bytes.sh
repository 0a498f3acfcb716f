#!/usr/bin/env bash
# same_bytes.sh CINE OTHER_CINE: two builds of the program, by different compilers, must bake the
# same bytes.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The plural rules of Latvian look at a number's decimals, which no sample's do.
mkdir "$work/decimals"
echo '{"projectFileVersion": 3, "baseLanguage": "lv"}' >"$work/decimals/Game.yarnproject"
cat >"$work/decimals/a.yarn" <<'YARN'
title: Start
---
[plural value={random()} zero="metru" one="metrs" other="metri"/]
===
YARN

for sources in "$root/samples" "$root/tests/fuzz/story" "$work/decimals"; do
  "$1" build "$sources" -o "$work/one"
  "$2" build "$sources" -o "$work/other"
done >"$work/log" 2>&1 || {
  cat "$work/log"
  exit 1
}
diff --recursive --brief "$work/one" "$work/other"
