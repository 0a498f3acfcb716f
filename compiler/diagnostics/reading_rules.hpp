#pragma once

#include <span>

#include "compiler/diagnostics/diagnostic.hpp"

// The faults that are found while a file is parsed and read. The rules that judge a whole asset are
// in validate/rules.

namespace cine::rules {

extern const Rule kEncoding;
extern const Rule kSyntax;
extern const Rule kLimit;
extern const Rule kUnknownDocument;
extern const Rule kDuplicateKey;
extern const Rule kOverriddenField;
extern const Rule kMissingField;
extern const Rule kMisspeltField;
extern const Rule kUnknownField;
extern const Rule kBadValue;
extern const Rule kTextCutShort;
extern const Rule kDecimalComma;
extern const Rule kUnknownTarget;
extern const Rule kDuplicateId;
extern const Rule kTypeMismatch;
extern const Rule kBadMarkup;
extern const Rule kPlayCycle;
extern const Rule kUnknownPathMode;
extern const Rule kYawOutOfRange;
extern const Rule kFovReset;
extern const Rule kMissingStageFile;
extern const Rule kStageSetup;
extern const Rule kCastNotOnStage;
extern const Rule kYawInDegrees;
extern const Rule kForeignTrack;
extern const Rule kMisplacedCommand;
extern const Rule kIndentation;
extern const Rule kUndeclaredVariable;
extern const Rule kRecursiveDetour;
extern const Rule kTranslationMismatch;
extern const Rule kMissingPlural;

std::span<const Rule* const> reading_rules();

}  // namespace cine::rules
