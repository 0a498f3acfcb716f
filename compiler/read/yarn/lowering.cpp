#include "compiler/read/yarn/lowering.hpp"

#include "compiler/read/yarn/commands.hpp"
#include "compiler/read/yarn/saliency.hpp"
#include "compiler/read/yarn/transfers.hpp"

namespace cine::read::yarn {
namespace {

class Lowering {
 public:
  Lowering(Expressions& expressions, const Links& links)
      : expressions_(expressions),
        source_(expressions.scripts),
        builder_(expressions.builder()),
        nodes_(builder_),
        lines_(expressions),
        commands_(expressions, lines_),
        transfers_(expressions, links, nodes_) {}

  void run() {
    const std::span<const Title> titles = expressions_.titles.all();
    for (std::uint32_t index = 0; index < titles.size(); ++index) lower_title(titles[index], index);
    transfers_.finish();
  }

 private:
  Place place_of(Span span) const { return {span, Subject::named("node", title_)}; }

  /// A name for what saves keep of a statement, from a label that is unique in the title. A line
  /// with an id keeps its name when it is moved to another node.
  std::string name_of(const std::string& label) const {
    return is_line_id(label) ? label : std::string(title_) + '.' + label;
  }

  void lower_title(const Title& title, std::uint32_t index) {
    title_ = title.name;
    nodes_.begin_title(title_);
    nodes_.resume({{index}});
    const LooseEnds ways = title.is_group() ? choose_node(title) : LooseEnds{};
    LooseEnds ends;
    if (title.is_group()) nodes_.set_aside(ends);
    for (std::size_t member = 0; member < title.nodes.size(); ++member) {
      if (title.is_group()) nodes_.resume(ways[member]);
      transfers_.begin_node(index, &title.nodes[member]);
      lower_block(title.nodes[member].node->body);
      transfers_.end_node();
      nodes_.set_aside(ends);
    }
    nodes_.resume(ends);
    transfers_.end_title();
  }

  LooseEnds choose_node(const Title& group) {
    ir::Node node{.place = place_of(group.span()), .is_generated = true};
    std::vector<Candidate> candidates;
    for (const TitledNode& member : group.nodes) {
      const std::vector<Condition>& whens = member.node->whens;
      Candidate& candidate =
          candidates.emplace_back(Candidate{{.place = place_of(whens.front().span)}, member.name});
      expressions_.begin(candidate.way.place);
      candidate.way.mark = expressions_.mark_of(member);
      if (const std::optional<Typed> tests = expressions_.tests_of(member)) {
        candidate.way.guard = tests->id;
        candidate.way.written_condition = source_[whens.front().span];
        node.faulty = node.faulty || !*tests;
      }
      for (const Condition& when : whens) candidate.complexity += complexity_of(when);
    }
    return add_salient_branch("group", node, candidates, source_.environment.saliency, builder_,
                              nodes_);
  }

  /// The way into a clause, an option or a line, under its condition if it has one. `label` must be
  /// unique in the title.
  ir::Option way_into(const Statement& statement, const std::string& label, ir::Node& fork) {
    ir::Option way{.place = place_of(statement.span)};
    expressions_.begin(way.place);
    if (!statement.condition) return way;
    const Condition& condition = *statement.condition;
    way.written_condition = source_[condition.test ? condition.test->span : condition.span];
    if (condition.is_once)
      way.mark = builder_.add_hidden_variable("once:" + name_of(label), wire::ValueType::Bool);
    if (!condition.test) return way;
    way.guard = expressions_.compile(*condition.test).id;
    if (!way.guard) fork.faulty = true;
    return way;
  }

  static bool may_be_closed(const ir::Option& way) { return !way.written_condition.empty(); }

  void add_line(const Statement& line, const std::string& label) {
    ir::Node node{.exit = wire::Exit::Next, .place = place_of(line.span)};
    expressions_.begin(node.place);
    lines_.add_line(line, name_of(label), node);
    nodes_.add(label, node);
  }

  void lower_line(const Statement& line) {
    const std::string label = nodes_.unique(label_of(line, source_));
    if (!line.condition) return add_line(line, label);
    ir::Node fork{.exit = wire::Exit::Branch, .place = place_of(line.span), .is_generated = true};
    const std::array ways{way_into(line, label, fork),
                          ir::Option{.place = fork.place, .origin = ir::Option::Origin::Implied}};
    const LooseEnds ends = nodes_.add_fork("if:" + label, fork, ways);
    nodes_.resume(ends[0]);
    add_line(line, label);
    nodes_.resume(ends[1]);
  }

  /// Lowers the body of each alternative after its way, and leaves all their ends loose, with any
  /// that were loose before.
  template <class Begin>
  void lower_alternatives(const Statement& fork, const LooseEnds& ways, const Begin& begin) {
    LooseEnds ends;
    nodes_.set_aside(ends);
    for (std::size_t index = 0; index < fork.body.size(); ++index) {
      nodes_.resume(ways[index]);
      begin(index);
      lower_block(fork.body[index].body);
      nodes_.set_aside(ends);
    }
    nodes_.resume(ends);
  }

  void lower_branch(const Statement& branch) {
    ir::Node fork{.exit = wire::Exit::Branch, .place = place_of(branch.span)};
    const std::string label = label_of(branch, source_);
    const bool is_once = branch.body.front().condition->is_once;
    const std::string block = is_once ? nodes_.unique("block:" + label) : "";
    std::vector<ir::Option> ways;
    ways.reserve(branch.body.size() + 1);
    for (const Statement& clause : branch.body) ways.push_back(way_into(clause, block, fork));
    if (may_be_closed(ways.back()))
      ways.push_back({.place = fork.place, .origin = ir::Option::Origin::Implied});
    const LooseEnds ends = nodes_.add_fork("if:" + label, fork, ways);
    if (ends.size() > branch.body.size()) nodes_.resume(ends.back());
    lower_alternatives(branch, ends, [](std::size_t /*index*/) {});
  }

  void lower_choice(const Statement& choice) {
    ir::Node fork{.exit = wire::Exit::Choice, .place = place_of(choice.span)};
    std::vector<ir::Option> options;
    for (const Statement& option : choice.body) {
      const std::string label = nodes_.unique(label_of(option, source_));
      options.push_back(way_into(option, label, fork));
      options.back().text = lines_.add_option(option, name_of(label), fork);
    }
    const LooseEnds ends = nodes_.add_fork("choice:" + label_of(choice, source_), fork, options);
    if (std::ranges::all_of(options, may_be_closed)) nodes_.resume({ends.front().node});
    lower_alternatives(choice, ends, [](std::size_t /*index*/) {});
  }

  void lower_line_group(const Statement& group) {
    ir::Node fork{.place = place_of(group.span), .is_generated = true};
    std::vector<std::string> labels;
    std::vector<Candidate> candidates;
    for (const Statement& item : group.body) {
      const std::string& label = labels.emplace_back(nodes_.unique(label_of(item, source_)));
      candidates.push_back({way_into(item, label, fork), name_of(label),
                            item.condition ? complexity_of(*item.condition) : 0});
    }
    const LooseEnds ends = add_salient_branch("group:" + labels.front(), fork, candidates,
                                              source_.environment.saliency, builder_, nodes_);
    lower_alternatives(group, ends,
                       [&](std::size_t index) { add_line(group.body[index], labels[index]); });
  }

  /// The result of a `<<call>>` goes to a variable that nothing reads.
  std::optional<ir::Action> call_action(const Statement& call) {
    const Typed result = expressions_.compile(call.values[0]);
    if (!result) return {};
    const std::string label = fmt::format("result:{}", wire::word_for(result.type));
    return wire::Assign{
        .variable = builder_.add_hidden_variable(label, result.type, wire::Owner::Local),
        .value = result.id};
  }

  std::optional<ir::Action> action_of(const Statement& statement) {
    if (statement.kind == Statement::Kind::Call) return call_action(statement);
    const wire::Assign set = expressions_.assignment(statement);
    return set.value ? std::optional<ir::Action>(set) : std::nullopt;
  }

  void lower_command(const Statement& command, const Place& place) {
    const std::string label = label_of(command, source_);
    const Commands::Actions actions = commands_.read(command, place);
    nodes_.add_action(label, actions.command, place, false);
    if (actions.await) nodes_.add_action(label, *actions.await, place, false);
  }

  void lower_statement(const Statement& statement) {
    using enum Statement::Kind;
    const Place place = place_of(statement.span);
    expressions_.begin(place);
    switch (statement.kind) {
      case Line: return lower_line(statement);
      case Branch: return lower_branch(statement);
      case Choice: return lower_choice(statement);
      case LineGroup: return lower_line_group(statement);
      case Jump: return transfers_.add_jump(statement);
      case Detour: return transfers_.add_detour(statement);
      case Stop: return transfers_.add_stop(statement);
      case Return: return transfers_.add_return();
      case Command: return lower_command(statement, place);
      case Call:
      case Set:
        nodes_.add_action(label_of(statement, source_), action_of(statement), place, false);
        return;
      default: return;
    }
  }

  void lower_block(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) lower_statement(statement);
  }

  Expressions& expressions_;
  const Source& source_;
  ir::AssetBuilder& builder_;
  NodeWriter nodes_;
  Lines lines_;
  Commands commands_;
  Transfers transfers_;
  std::string_view title_;
};

}  // namespace

void lower(Expressions& expressions, const Links& links) {
  Lowering(expressions, links).run();
}

}  // namespace cine::read::yarn
