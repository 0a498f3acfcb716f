# shellcheck shell=bash disable=SC2154  # scripts/lib.sh sets `root` and `tools`.
# Builds cine for Windows and for WebAssembly, with its libraries from Debian's source packages.

packages_folder=$root/build-package
sources=$packages_folder/sources
source_packages=(cli11 flac fmtlib freetype icu libmd libogg libvorbis libyaml lua5.4 opus opusfile spdlog utf8proc
  yaml-cpp)

# apt gets lists of its own, so that the system's need not name any source packages.
fetch_sources() {
  local apt=$sources/apt package
  local options=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/none"
    -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt" -o APT::Sandbox::User="$(id -un)")
  [ ! -f "$sources/fetched" ] || return 0
  rm -rf "$sources"
  mkdir -p "$apt"/{none,lists/partial}
  # shellcheck disable=SC2016  # apt fills these in.
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Identifier: Packages' |
    grep -F '/debian/ ' | sort -u >"$apt/sources.list"
  apt-get "${options[@]}" update
  (cd "$apt" && apt-get "${options[@]}" source --download-only "${source_packages[@]}")
  for package in "${source_packages[@]}"; do
    quietly dpkg-source --extract "$apt/$package"_*.dsc "$sources/$package"
  done
  make_icu_data
  touch "$sources/fetched"
}

# cine uses ICU's line breaks, plural rules and encodings, but not the two thirds of its data that
# format dates, names and numbers.
make_icu_data() {
  local whole name
  whole=$(echo "$sources"/icu/source/data/in/icudt*l.dat)
  name=$(basename "$whole" l.dat)
  icupkg --list "$whole" |
    grep -E '^(coll|curr|lang|rbnf|region|translit|unit|zone)/|^[a-z]{2,3}(_\w+)?\.res$' >"$sources/unused.txt"
  icupkg --ignore-deps --remove "$sources/unused.txt" "$whole" "$sources/${name}l.dat"
  # The array is named after the file, and ICU looks for it without the letter of the byte order.
  mv "$sources/${name}l.dat" "$sources/$name.dat"
  quietly genccode --filename icu_data --destdir "$sources" "$sources/$name.dat"
}

# use_target windows|wasm: sets `target_folder`, `prefix` and the `cross_options` for CMake.
use_target() {
  local toolchain=$root/scripts/packaging/mingw.cmake flags=""
  target_folder=$packages_folder/$1
  prefix=$target_folder/prefix
  if [ "$1" = wasm ]; then
    from_conda_forge "$tools/emscripten" emscripten=4.0.9
    # The Binaryen that this package brings is too old for it.
    from_conda_forge "$tools/binaryen" binaryen=121
    export PATH=$PATH:$tools/emscripten/bin EM_BINARYEN_ROOT=$tools/binaryen EMCC_CFLAGS=-Wno-version-check
    toolchain=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
    flags="-fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
  fi
  export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
  cross_options=(-G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF
    -DCMAKE_{C,CXX}_FLAGS="$flags" -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG"
    -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_INSTALL_LIBDIR=lib)
}

# install_library FOLDER [OPTION...]
install_library() {
  local folder
  folder=$target_folder/libraries/$(basename "$1")
  [ ! -f "$folder/install_manifest.txt" ] || return 0
  say "Building $(basename "$1") for $(basename "$target_folder")"
  quietly cmake -S "$1" -B "$folder" "${cross_options[@]}" -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_TESTING=OFF "${@:2}"
  quietly cmake --build "$folder"
  quietly cmake --install "$folder"
}

install_libraries() {
  install_library "$sources/cli11" -DCLI11_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
  install_library "$sources/fmtlib" -DFMT_{DOC,TEST}=OFF
  install_library "$sources/spdlog" -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
  install_library "$sources/libyaml" -DYAML_STATIC_LIB_NAME=yaml
  install_library "$sources/yaml-cpp" -DYAML_CPP_BUILD_{CONTRIB,TESTS,TOOLS}=OFF
  install_library "$sources/utf8proc"
  install_library "$sources/freetype" -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,PNG,ZLIB}=ON
  install_library "$sources/libogg" -DINSTALL_DOCS=OFF
  install_library "$sources/libvorbis"
  install_library "$sources/flac" -DBUILD_{CXXLIBS,DOCS,EXAMPLES,PROGRAMS}=OFF -DINSTALL_MANPAGES=OFF \
    -DWITH_{ASM,FORTIFY_SOURCE,STACK_PROTECTOR}=OFF
  install_library "$root/scripts/packaging/libraries" -DSOURCES="$sources" -DICU_DATA="$sources/icu_data.c"
}

# cross_build windows|wasm [OPTION...]: builds cine in "$target_folder/cine".
cross_build() {
  need_for_build sources
  fetch_sources
  use_target "$1"
  install_libraries
  quietly cmake -S "$root" -B "$target_folder/cine" "${cross_options[@]}" -DCINE_STATIC=ON \
    -DLUA_MATH_LIBRARY=m "${@:2}"
  build "$target_folder/cine"
}
