#include "cli/commands/shell/argument_files.hpp"

#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <iostream>

#include "compiler/base/disk.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/source/source_file.hpp"

namespace cine::cli {
namespace {

/// Reads in blocks, as the stream may be a pipe, which has no size.
std::string read_stream(std::istream& stream) {
  std::string bytes;
  std::string block(std::size_t{1} << 16U, '\0');
  while (stream && bytes.size() <= kMaxFileBytes) {
    stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(stream.gcount()));
  }
  return bytes;
}

void add_lines_of(const std::string& path, std::vector<std::string>& arguments) {
  std::ifstream stream(disk_path(path), std::ios::binary);
  const SourceFile file = SourceFile::decode(path, read_stream(stream));
  if (!stream.is_open() || stream.bad() || file.fault) {
    throw Failure(Status::WrongCall, fmt::format("cannot read the arguments in {}{}", path,
                                                 file.fault ? ": " + file.fault->message : ""));
  }
  for (std::string_view rest = file.text; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.empty()) arguments.emplace_back(line);
  }
}

}  // namespace

std::vector<std::string> expand_argument_files(std::span<const std::string> arguments) {
  std::vector<std::string> expanded;
  bool is_literal = false;
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    is_literal = is_literal || argument == "--";
    if (is_literal || !argument.starts_with('@') ||
        std::filesystem::exists(disk_path(argument), ignored)) {
      expanded.push_back(argument);
    } else {
      add_lines_of(argument.substr(1), expanded);
    }
  }
  return expanded;
}

std::string read_standard_input() {
  return read_stream(std::cin);
}

}  // namespace cine::cli
