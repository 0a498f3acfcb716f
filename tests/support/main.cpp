// Catch2 2 needs this file for `main`; version 3 brings its own.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
