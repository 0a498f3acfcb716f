#!/usr/bin/env bash
# Links the sample host as a C programmer would, plays the sample game with it, and checks that the
# libraries ask for and offer no more than they should. CMake is left out on purpose: it would
# quietly link with the C++ driver.
#
#   c_host.sh CINE STATIC_LIBRARY [SHARED_LIBRARY]
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib.sh"

cine=$1
static=$2
shared=${3:-}
expected=$root/tests/runtime/c_host.expected
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect_none COMPLAINT LINES
expect_none() {
  [ -n "$2" ] || return 0
  say "$1:"
  say "$2"
  exit 1
}

check_host() {
  local assets asset visit
  cc -std=c99 -Wall -Wextra -pedantic -I"$root/runtime/include" "$root/samples/host/host.c" \
    "$static" -lm -o "$work/host" 2>"$work/complaints" || echo "It failed." >>"$work/complaints"
  expect_none "The host does not build cleanly" "$(cat "$work/complaints")"

  "$cine" build "$root/samples" -o "$work/samples.cine"
  assets=$(playable_samples "$cine")
  "$cine" build "$root/tests/fuzz/story" -o "$work/story.cine"
  {
    for asset in $assets; do
      echo "== $asset"
      "$work/host" "$work/samples.cine" "$asset"
    done
    for visit in first second; do
      echo "== inn, the $visit time in a saved game"
      "$work/host" "$work/story.cine" inn "$work/save"
    done
  } | sed 's/ *$//' >"$work/output"
  [ -z "${CINE_UPDATE_GOLDEN:-}" ] || cp "$work/output" "$expected"
  expect_none "The output changed. If that is meant, run again with CINE_UPDATE_GOLDEN=1" \
    "$(diff -u "$expected" "$work/output" 2>&1)"
}

symbols() { nm --format=posix "$@" | awk 'NF > 1 { print $1 }' | sort -u; }

check_static_library() {
  local maths='a?(sin|cos|tan)|atan2|sincos|sqrt|cbrt|hypot|exp2?|expm1|log2?|pow|fabs|fmod|fmin|fmax'
  local rounding='floor|ceil|trunc|l{0,2}round|remainder'
  local bytes='(__)?mem(cpy|move|set)(_chk)?|mem(cmp|chr)|bcmp|str(len|cmp|chr)'
  # What compilers add for hardening and for position independence, and a debug build's assertions.
  local support='__stack_chk_(fail|guard)|_GLOBAL_OFFSET_TABLE_|__assert_fail'
  local needed
  needed=$(comm -23 <(symbols --undefined-only "$static") <(symbols --defined-only "$static"))
  grep -qx strcmp <<<"$needed" || expect_none "nm's list of needs makes no sense" "[$needed]"
  expect_none "The library needs more than maths and byte functions" \
    "$(grep -vxE "$maths|$rounding|$bytes|$support" <<<"$needed")"
  expect_none "The library has writable globals" \
    "$(nm --format=sysv "$static" | grep -E '\|(\.t?(data|bss)|\*COM\*)' | grep -v '|\.data\.rel\.ro')"
}

check_shared_library() {
  local declared
  declared=$(grep -hoE '^CINE_API [^(]*\(' "$root"/runtime/include/cine/{cine,director,story}.h |
    grep -oE 'cine_[a-z0-9_]+\($' | tr -d '(' | sort -u)
  expect_none "The shared library's exports (>) are not the C API (<)" \
    "$(diff <(echo "$declared") <(symbols --dynamic --defined-only "$shared" | sed 's/@.*//'))"
}

check_host
# Other systems' nm has other options, and their symbols other names.
[ "$(uname)" = Linux ] || exit 0
check_static_library
[ -z "$shared" ] || check_shared_library
