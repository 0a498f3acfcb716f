#pragma once

#include "validate/driver/projects.hpp"

namespace cine::driver {

/// A project that names a PO or CSV file as one of its translations.
struct StringsOwner {
  std::string path;  ///< Of its `cine.yaml` or its `.yarnproject`.
  std::string language;
};

/// Looks in the file's `cine.yaml`, and then in the `.yarnproject` files of its folder and above.
std::optional<StringsOwner> find_strings_owner(Files& files, Projects& projects,
                                               const std::string& path);

}  // namespace cine::driver
