#include <cstdlib>
#include <exception>

#include "compiler/base/unicode.hpp"
#include "validate/flow/end_guide.hpp"

// What the simulation calls in parts of the toolchain that the engine leaves out: the prover,
// Unicode's tables, and the handling of exceptions, which WASI's C++ library lacks.

namespace cine {

/// The page composes all that is typed into it.
std::string compose(std::string_view text) {
  return std::string(text);
}

struct flow::EndGuide::Analysis {};

flow::EndGuide::EndGuide(const wire::AssetView& /*asset*/) {}

flow::EndGuide::~EndGuide() = default;

/// This is the answer for a distance that is not known.
std::optional<std::uint32_t> flow::EndGuide::nodes_to_an_end(const play::Player& /*player*/) const {
  return 0;
}

/// Throws the message in JavaScript. The page then discards this instance of the module.
[[noreturn, clang::import_module("page"), clang::import_name("fail")]] void fail_in_page(
    const char* message);

}  // namespace cine

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __cxa_allocate_exception(std::size_t size) noexcept {
  return std::malloc(size);
}

extern "C" void __cxa_free_exception(void* thrown) noexcept {
  std::free(thrown);
}

/// All that the engine's code throws derives from `std::exception`.
extern "C" void __cxa_throw(void* thrown, void* /*type*/, void* (* /*destroy*/)(void*)) {
  cine::fail_in_page(static_cast<const std::exception*>(thrown)->what());
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
