# shellcheck shell=bash
# What the scripts share: finding and installing packages, and building. All that it prints goes to
# standard error, so that a command's own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Programs that come from npm and conda-forge, for the tests and the linters alone.
tools=$root/build/tools
export NODE_PATH=$tools/node_modules
export PATH=$PATH:$tools/node_modules/.bin:$tools/conda/bin

say() { printf '%s\n' "$*" >&2; }

has() { command -v "$1" >/dev/null 2>&1; }

# Prints the path of an LLVM tool: version 16, by which the sources are formatted, or else any.
llvm_tool() { command -v "$1-16" || command -v "$1"; }

has_header() {
  local prefix flags=()
  for prefix in "${CONDA_PREFIX:-}" /opt/homebrew /usr/local; do
    [ -z "$prefix" ] || flags+=("-I$prefix/include")
  done
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${CXX:-c++}" -x c++ -E "${flags[@]}" - >/dev/null 2>&1
}

has_lua() { has_header lua5.4/lua.h || has_header lua.h; }

has_catch() { has_header catch2/catch.hpp || has_header catch2/catch_test_macros.hpp; }

has_sanitizers() {
  local clang
  clang=$(llvm_tool clang) || return 1
  # Older ones cannot read C++20's ranges.
  echo 'int main(void) { _Static_assert(__clang_major__ >= 16, ""); return 0; }' |
    "$clang" -x c -fsanitize=address -o /dev/null - 2>/dev/null
}

has_wasm_compiler() {
  local clang
  clang=$(llvm_tool clang++) || return 1
  printf '#include <string>\nint main() {}\n' |
    "$clang" --target=wasm32-wasi -isystem/usr/include/wasm32-wasi/c++/v1 -fno-exceptions -x c++ -o /dev/null - 2>/dev/null
}

# Each row: the group, how to tell that it is there, and its package for apt, Homebrew and conda.
packages() {
  cat <<TABLE
build|has ${CXX:-c++}|g++|gcc|cxx-compiler
build|has cmake|cmake|cmake|cmake
build|has ninja|ninja-build|ninja|ninja
build|has_header CLI/CLI.hpp|libcli11-dev|cli11|cli11
build|has_header fast_float/fast_float.h|libfast-float-dev|fast_float|fast_float
build|has_header fmt/core.h|libfmt-dev|fmt|fmt
build|has_header glm/glm.hpp|libglm-dev|glm|glm
build|has_lua|liblua5.4-dev|lua@5.4|lua=5.4
build|has_header rapidjson/reader.h|rapidjson-dev|rapidjson|rapidjson
build|has_header spdlog/spdlog.h|libspdlog-dev|spdlog|spdlog
build|has_header tiny_gltf.h|libtinygltf-dev|tinygltf|tinygltf
build|has_header utf8proc.h|libutf8proc-dev|utf8proc|libutf8proc
build|has_header yaml.h|libyaml-dev|libyaml|yaml
build|has pkg-config|pkg-config|pkgconf|pkg-config
build|pkg-config --exists flac|libflac-dev|flac|libflac
build|pkg-config --exists freetype2|libfreetype-dev|freetype|freetype
build|pkg-config --exists icu-uc|libicu-dev|icu4c|icu
build|pkg-config --exists libmd|libmd-dev|libmd|libmd
build|pkg-config --exists opusfile|libopusfile-dev|opusfile|opusfile
build|pkg-config --exists vorbis|libvorbis-dev|libvorbis|libvorbis
test|has_catch|catch2|catch2|catch2
test|has jq|jq|jq|jq
build|has_header yaml-cpp/yaml.h|libyaml-cpp-dev|yaml-cpp|yaml-cpp
engine|has_wasm_compiler|clang-16 lld-16 wasi-libc libc++-16-dev-wasm32 libc++abi-16-dev-wasm32 libclang-rt-16-dev-wasm32|llvm lld wasi-libc wasi-runtimes|clangxx lld
lint|has clang-format-16|clang-format-16|llvm@16|clang-format-16
lint|has flake8|flake8|flake8|flake8
lint|has x86_64-w64-mingw32-g++-posix|g++-mingw-w64-x86-64-posix|mingw-w64|gxx_win-64
lint|has luacheck|lua-check|luacheck|lua-luacheck
lint|has npm|nodejs npm|node|nodejs
lint|has shellcheck|shellcheck|shellcheck|shellcheck
outside|has npm|nodejs npm|node|nodejs
outside|has chromium|chromium|chromium|chromium
outside|test -f /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf|fonts-dejavu-core|font-dejavu|font-ttf-dejavu-sans-mono
outside|has git|git|git|git
outside|has curl|curl|curl|curl
outside|has pre-commit|pre-commit|pre-commit|pre-commit
outside|has make|make|make|make
outside|has msgmerge|gettext|gettext|gettext
outside|has oggenc|vorbis-tools|vorbis-tools|vorbis-tools
outside|has opusenc|opus-tools|opus-tools|opus-tools
outside|has flac|flac|flac|libflac
outside|has lame|lame|lame|lame
outside|has xmllint|libxml2-utils|libxml2|libxml2
outside|has groff|groff-base|groff|groff
outside|has dot|graphviz|graphviz|graphviz
outside|has zsh|zsh|zsh|zsh
outside|has fish|fish|fish|fish
outside|has nvim|neovim|neovim|nvim
bench|has npm|nodejs npm|node|nodejs
bench|has chromium|chromium|chromium|chromium
bench|has hyperfine|hyperfine|hyperfine|hyperfine
bench|test -x /usr/bin/time|time|gnu-time|time
full|has blender|blender python3-numpy|blender|blender
full|has firefox-esr|firefox-esr|firefox@esr|firefox
full|has soffice|libreoffice-calc|libreoffice|libreoffice
newer|has clang++-19|clang-19|llvm@19|clangxx=19
package|has dpkg-shlibdeps|dpkg-dev|dpkg|dpkg
package|has file|file|file|file
package|has unzip|unzip|unzip|unzip
sources|has dpkg-source|dpkg-dev|dpkg|dpkg
sources|has icupkg|icu-devtools|icu4c|icu
windows|has x86_64-w64-mingw32-g++-posix|g++-mingw-w64-x86-64-posix|mingw-w64|gxx_win-64
windows|has wine|wine wine64|wine-stable|wine
sanitize|has_sanitizers|clang-16 libclang-rt-16-dev|llvm@16|clangxx=16 compiler-rt=16
fuzz|has llvm-symbolizer-16|llvm-16|llvm@16|llvm-tools=16
TABLE
}

apt_install() {
  local as_root=()
  has apt-get || return 1
  if [ "$(id -u)" -ne 0 ]; then
    # sudo may ask for a password only if someone is there to give it.
    has sudo && { [ -t 0 ] || sudo -n true 2>/dev/null; } || return 1
    as_root=(sudo)
  fi
  say "Installing $*"
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Installs what is missing of the groups named, or says how to and exits.
need() {
  local group probe apt brew conda for_apt="" for_brew="" for_conda=""
  while IFS='|' read -r group probe apt brew conda; do
    case " $* " in *" $group "*) ;; *) continue ;; esac
    $probe </dev/null 2>/dev/null && continue
    for_apt+=" $apt"
    for_brew+=" $brew"
    for_conda+=" $conda"
  done < <(packages)
  [ -n "$for_apt" ] || return 0
  # shellcheck disable=SC2086  # The list is to be split into words.
  apt_install $for_apt && return 0
  say "Some packages are missing, and could not be installed from here. Run one of these:"
  say "  sudo apt-get install$for_apt"
  say "  brew install$for_brew"
  say "  conda install -c conda-forge$for_conda"
  exit 2
}

# cine also builds without the compiler for the preview's engine, so the lack of that is no failure.
need_for_build() {
  need build "$@"
  (need engine) || say "Without them, the pages of \`cine preview\` will not play."
}

# need_node_packages [FOLDER_WITH_THE_LIST WHERE]: by default those of the tests and the linters.
# shellcheck disable=SC2120  # Most callers want the default.
need_node_packages() {
  local list=$root/${1:-tests/outside} where=${2:-$tools}
  cmp -s "$list/package-lock.json" "$where/node_modules/installed.json" && return 0
  mkdir -p "$where"
  cp "$list"/package{,-lock}.json "$where"
  npm ci --prefix "$where" --ignore-scripts --no-audit --no-fund --loglevel=error >&2 &&
    cp "$list/package-lock.json" "$where/node_modules/installed.json"
}

# from_conda_forge FOLDER PACKAGE...: does nothing if the folder has its packages already.
from_conda_forge() {
  local conda
  [ "$(cat "$1/installed.txt" 2>/dev/null)" != "${*:2}" ] || return 0
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    say "None of micromamba, mamba and conda is installed."
    return 1
  }
  "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@" >&2 &&
    echo "${*:2}" >"$1/installed.txt"
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return 0
  say "$output"
  return 2
}

# configure PRESET [OPTION...]
configure() { (cd "$root" && quietly cmake --preset "$@"); }

# build FOLDER [TARGET...]: shows its progress, and nothing at all if there is nothing to do.
build() {
  local folder=$1 cores
  shift
  cores=$(getconf _NPROCESSORS_ONLN)
  case $(ninja -C "$folder" -n "$@" 2>&1) in *"no work to do"*) return 0 ;; esac
  ninja -C "$folder" -j "$cores" "$@" >&2
}

run_tests() {
  build "$1"
  ctest --test-dir "$1" --output-on-failure --no-tests=error -j "$(getconf _NPROCESSORS_ONLN)"
}

# The Clang build.
configure_sanitized() {
  need_for_build test sanitize
  CINE_CLANG=$(llvm_tool clang) CINE_CLANGXX=$(llvm_tool clang++) configure sanitize "$@"
}

# playable_samples CINE: the ids of the sample game's scenes, cue sheets and dialogues. It fails if
# there are none.
playable_samples() {
  "$1" bounds "$root/samples" | awk '$2 ~ /^(scene|cues|dialogue)$/ { print $1 }' | grep .
}
