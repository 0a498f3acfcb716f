#pragma once

#include <optional>
#include <stdexcept>

#include "compiler/syntax/tree.hpp"

namespace cine::lsp {

enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestFailed = -32803,
};

/// Ends the handling of one message, with an error for the client.
class ResponseError : public std::runtime_error {
 public:
  ResponseError(ErrorCode code, const std::string& message)
      : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// A value in a message, which may be absent.
class Param {
 public:
  explicit Param(const syntax::Node* node, std::string_view name = {}) : node_(node), name_(name) {}

  /// Whether it is there, and not null.
  explicit operator bool() const { return !is(syntax::Shape::Null) && node_ != nullptr; }
  bool is(syntax::Shape shape) const { return node_ != nullptr && node_->shape == shape; }
  bool is_absent() const { return node_ == nullptr; }
  bool is_number() const;
  bool is_true() const { return is(syntax::Shape::Bool) && node_->text == "true"; }

  Param operator[](std::string_view key) const;

  /// The items of a list; empty for any other value.
  std::vector<Param> items() const;

  /// Whether it is a list with this text in it.
  bool lists(std::string_view wanted) const;

  /// These throw a `ResponseError` for a value of another type.
  std::string_view text() const;
  double number() const;

 private:
  const syntax::Node* node_;
  std::string_view name_;
};

/// The body of one frame, parsed.
class Message {
 public:
  explicit Message(std::string_view body);
  Message(const Message&) = delete;
  Message& operator=(const Message&) = delete;
  ~Message() = default;

  /// Absent if the body is not JSON.
  Param root() const { return Param(document_ ? &document_->root : nullptr); }

 private:
  SourceFile file_;
  std::optional<syntax::Document> document_;
};

}  // namespace cine::lsp
