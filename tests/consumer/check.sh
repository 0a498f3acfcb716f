#!/usr/bin/env bash
# Uses cine as a game would, from outside the checkout: installed and then moved, through CMake and
# pkg-config; and fetched from a git URL.
#
#   check.sh BUILD_FOLDER      installs that build
#   check.sh --prefix FOLDER   uses what a package has put there
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$*" >&2
  exit 1
}

quietly() { "$@" >"$work/log" 2>&1 || fail "$* failed: $(cat "$work/log")"; }

plays() { "$1" "$2" cutscenes/boarding | grep 'Mind the ramp' >/dev/null || fail "$1 does not play."; }

# build_game FOLDER [OPTION...]
build_game() {
  quietly cmake -S "$work/game" -B "$1" -G Ninja "${@:2}"
  quietly ninja -C "$1"
  plays "$1/host" "$1/game.cine"
  [[ $(ninja -C "$1") == *"no work to do"* ]] || fail "A second build has work to do."
}

# rebaked COMMAND...: the loose outputs that are written again after it.
rebaked() {
  touch "$work/before"
  sleep 0.05
  "$@"
  quietly ninja -C "$work/installed"
  (cd "$work/installed/loose" && find . -name '*.cine' -newer "$work/before" | sort | xargs)
}

use_package() {
  local game="$work/game/the game" file
  build_game "$work/installed" -DCMAKE_PREFIX_PATH="$prefix"
  [ "$("$work/installed/scripted" <"$work/installed/game.cine")" = true ] || fail "The script does not run."
  [ "$(rebaked sed -i.old 's/"settle": *[0-9.]*/"settle": 0.125/' "$game/jetty.scene.json")" = ./cutscenes/boarding.cine ] ||
    fail "Editing the stage does not rebake exactly its cue sheet."
  [ "$(rebaked cp "$game/cutscenes/storm.ron" "$game/cutscenes/storm.2.ron")" = ./cutscenes/storm.2.cine ] ||
    fail "A new source is not baked."
  [ "$(rebaked rm "$work/installed/loose/dialogue/ferry.cine")" = ./dialogue/ferry.cine ] ||
    fail "A deleted output is not baked again."
  for file in man/man1/cine.1 bash-completion/completions/cine cine/schemas/cues.schema.json cine/schemas/lua/cine.lua; do
    [ -s "$prefix/share/$file" ] || fail "$file is not installed."
  done
  (cd "$work" && quietly "$prefix/bin/cine" init new && quietly "$prefix/bin/cine" test new)
}

use_pkg_config() {
  local folder
  folder=$(dirname "$(find "$prefix" -name cine.pc)")
  # shellcheck disable=SC2046  # The flags are to be split into words.
  quietly "${CC:-cc}" "$root/samples/host/host.c" $(PKG_CONFIG_PATH=$folder pkg-config --cflags --libs cine) \
    -Wl,-rpath,"$folder/.." -o "$work/host"
  plays "$work/host" "$work/installed/game.cine"
}

# The packages that only the program needs are hidden, to show that the runtime does without them.
use_git_url() {
  mkdir "$work/origin"
  cp -R "$root"/{CMakeLists.txt,runtime,scripts} "$work/origin"
  git -C "$work/origin" init -q -b main
  git -C "$work/origin" add .
  git -C "$work/origin" -c user.name=test -c user.email=test@example.invalid commit -q -m "The runtime"
  build_game "$work/fetched" -DCINE_GIT_URL="file://$work/origin" -DCINE_PROGRAM="$prefix/bin/cine" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,fmt,spdlog,Lua,yaml-cpp}=ON
}

cp -R "$root/tests/consumer" "$work/game"
cp -R "$root/samples" "$work/game/the game"
if [ "$1" = --prefix ]; then
  prefix=$2
else
  prefix=$work/moved
  quietly cmake --install "$1" --prefix "$work/first"
  mv "$work/first" "$prefix"
fi
use_package
if command -v pkg-config >/dev/null; then use_pkg_config; else echo "Left out: pkg-config is not installed."; fi
if command -v git >/dev/null; then use_git_url; else echo "Left out: git is not installed."; fi
