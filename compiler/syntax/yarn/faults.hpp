#pragma once

#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax::yarn {

/// Reports the faults of one source, in the node that is being parsed.
struct Faults {
  Reporter& report;
  Subject subject;
  bool has_errors = false;

  Reporter::Builder error(const SyntaxError& fault) {
    has_errors = true;
    return report_error(report, fault, subject);
  }

  Reporter::Builder warning(const Rule& rule, Span span, std::string_view message) {
    return report.at(rule, {span, subject}, "{}", message);
  }
};

}  // namespace cine::syntax::yarn
