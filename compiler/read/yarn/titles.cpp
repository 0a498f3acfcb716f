#include "compiler/read/yarn/titles.hpp"

#include <map>

#include "compiler/base/quoting.hpp"
#include "compiler/read/yarn/built_ins.hpp"
#include "compiler/read/yarn/labels.hpp"

namespace cine::read::yarn {

Titles::Titles(const Source& source) : source_(source) {
  const std::vector<syntax::yarn::Node>& nodes = source.script.nodes;
  const auto is_start = [&](const syntax::yarn::Node& node) {
    return source[node.title] == "Start";
  };
  if (std::ranges::any_of(nodes, is_start)) {
    index_.add("Start");
    titles_.push_back({"Start"});
  }
  for (const syntax::yarn::Node& node : nodes) add(node);
  for (Title& title : titles_) {
    if (title.is_group()) name_members(title);
  }
  if (!source.script.has_errors) note_title_arguments();
  for (const auto& [name, tracking] : tracking_) {
    if (tracking == Tracking::Always) tracked_.emplace_back(name);
  }
  std::ranges::sort(tracked_);
}

void Titles::note_title_arguments() {
  for (const syntax::yarn::Node& node : source_.script.nodes) {
    syntax::yarn::for_each_expression(node, [&](const ExpressionNode& part) {
      if (part.kind == ExpressionNode::Kind::Call) note_title_argument(part);
    });
  }
}

bool Titles::may_join(const Title& title, const syntax::yarn::Node& node) const {
  if (title.nodes.empty() || (title.is_group() && !node.whens.empty())) return true;
  if (source_.script.has_errors) return false;  // A `when` may have been lost.
  source_.at(rules::kDuplicateId, node.title, "another node has the title {}", quoted(title.name))
      .note(title.span(), "this is that node")
      .help("{}", title.is_group() || !node.whens.empty()
                      ? "every node of a group needs a `when` header; `when: always` will do"
                      : "rename one, or make them a group by giving each a `when` header");
  return false;
}

void Titles::add(const syntax::yarn::Node& node) {
  const std::string_view name = source_[node.title];
  const StringIndex::Added added = index_.add(name);
  if (added.is_new) titles_.push_back({name});
  if (!may_join(titles_[added.number], node)) return;
  titles_[added.number].nodes.push_back({&node});
  set_tracking(std::string(name), node);
}

void Titles::name_members(Title& title) {
  std::map<std::string_view, Span> subtitles;
  UniqueLabels labels;
  for (TitledNode& member : title.nodes) {
    member.name = fmt::format("{}.{}", title.name, labels.add(label_of(*member.node, source_)));
    const Span subtitle = member.node->subtitle;
    if (subtitle.size() == 0) continue;
    set_tracking(member.name, *member.node);
    const auto [first, is_new] = subtitles.try_emplace(source_[subtitle], subtitle);
    if (!is_new)
      source_
          .at(rules::kDuplicateId, subtitle, "another node of this group has the subtitle {}",
              quoted(source_[subtitle]))
          .note(first->second, "this is that node");
  }
}

void Titles::set_tracking(const std::string& name, const syntax::yarn::Node& node) {
  Tracking& tracking = tracking_[name];
  if (source_[node.tracking] == "always") tracking = std::max(tracking, Tracking::Always);
  if (source_[node.tracking] == "never") tracking = Tracking::Never;
}

void Titles::note_title_argument(const ExpressionNode& call) {
  if (!takes_a_title(call.word) || call.operands.size() != 1) return;
  const ExpressionNode& name = call.operands[0];
  if (name.kind != ExpressionNode::Kind::Text) return;
  const auto known = tracking_.find(name.text);
  if (known == tracking_.end()) {
    source_
        .warn(rules::kUnknownTarget, Span::of(name.span.begin + 1, name.span.end - 1),
              "no node has the title {}", quoted(name.text))
        .suggest(name.text, names(), "nodes");
  } else if (call.word != "has_any_content") {
    known->second = std::max(known->second, Tracking::Always);
  }
}

bool Titles::is_tracked(std::string_view name) const {
  return std::ranges::binary_search(tracked_, name);
}

}  // namespace cine::read::yarn
