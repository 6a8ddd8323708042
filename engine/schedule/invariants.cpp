// Cheap work that cannot trap leaves any loop or lambda that it does not depend on. Other work leaves only
// if the first iteration is certain to do it, and then under the test of whether there is a first iteration:
//   (build n (lam (i) (add i W)))
// becomes
//   (let (t (if (gt n 0) W ($dummy T))) (build n (lam (i) (add i t))))
#include <algorithm>
#include <limits>
#include <ranges>

#include "schedule/guards.hpp"
#include "schedule/passes.hpp"
#include "schedule/worth.hpp"
#include "support/id_map.hpp"

namespace rewrite::scheduling {
namespace {

constexpr int least_work = 3;
// These two keep the time linear.
constexpr std::size_t most_frames_left = 8;
constexpr int most_free_variables = 64;

// A depth in the term. Work can stand at any ancestor whose depth is at least its level.
using Level = std::uint32_t;
constexpr Level immovable = std::numeric_limits<Level>::max();

class Hoister {
 public:
  explicit Hoister(Program& program) : program_(program), graph_(program.graph) {}

  Term definition(Term lambda) {
    bind(lambda, 0);
    return graph_.with_operands(lambda, {visit(lambda.body(), {1, 1, 0}).term});
  }

 private:
  // A region that may run many times.
  struct Frame {
    Level owner;    // the depth of the node around which its invariants are bound
    Guards guards;  // it runs if these hold
  };
  struct Context {
    Level depth;
    Level owner;          // of the nearest node, this one included, whose value is no function or stage
    std::size_t certain;  // the outermost frame whose first iteration is certain to get here
  };
  struct Piece {
    Term term;
    Level level = 0;
    int work = 0;
    bool foreign = false;  // it calls C++ that we know nothing of
    std::size_t certain = 0;
  };
  struct Binding {
    Term variable;
    Term value;
  };

  void bind(Term term, Level depth) {
    for (const Term binder : term.binders()) levels_[binder.id()] = depth + 1;
  }

  Level level_of(Term term) const {
    Level level = 0;
    int count = 0;
    const bool too_many = term.free_variables().any_of([&](VariableId id) {
      level = std::max(level, levels_.at(id));
      return ++count > most_free_variables;
    });
    return too_many ? immovable : level;
  }

  static bool needs_guard(const Piece& piece) {
    return !piece.term.is_total() || piece.term.is_costly() || piece.foreign;
  }

  // The outermost frame that the piece can leave, or the number of frames if there is none.
  std::size_t destination(const Piece& piece) const {
    if (!piece.term.is_pure()) return frames_.size();
    const bool guarded = needs_guard(piece);
    Level level = piece.level;
    std::size_t frame = frames_.size();
    while (frame > (guarded ? piece.certain : 0) && frames_.size() - frame < most_frames_left &&
           level <= frames_[frame - 1].owner) {
      --frame;
      if (!guarded) continue;
      for (const Guard& guard : frames_[frame].guards) level = std::max(level, level_of(guard.test));
    }
    return frame;
  }

  void hoist(const Piece& piece, std::size_t frame, Term variable) {
    Term value = piece.term;
    for (std::size_t i = frames_.size(); needs_guard(piece) && i-- > frame;) {
      for (const Guard& guard : frames_[i].guards) value = only_if(graph_, guard, value);
    }
    levels_[variable.id()] = frames_[frame].owner;
    bindings_[frames_[frame].owner].push_back({variable, value});
  }

  // Hoists the piece if it can go further than `limit`, the frame that the node around it leaves.
  void settle(Piece& piece, std::size_t limit) {
    if (limit == 0 || piece.work < least_work || !can_be_named(piece.term)) return;
    const std::size_t frame = destination(piece);
    if (frame >= limit) return;
    const Term variable = graph_.variable_for(piece.term, name_for(piece.term));
    hoist(piece, frame, variable);
    piece = {variable, frames_[frame].owner};
  }

  Piece visit(Term term, Context context) {
    if (term.is_atom()) return {term, level_of(term)};
    if (!term.type().holds_function() || term.is(Kind::Loop) || takes_each_index(term))
      context.owner = context.depth;
    bind(term, context.depth);
    Piece piece = term.is(Kind::Let) ? let(term, context) : node(term, context);
    if (const auto found = bindings_.find(context.depth); found != bindings_.end()) {
      for (const auto& [variable, value] : std::views::reverse(found->second)) {
        piece.term = graph_.let(variable, value, piece.term, term.position());
      }
      bindings_.erase(found);
      piece.level = level_of(piece.term);
      piece.foreign = true;  // for all we still know
    }
    return piece;
  }

  Piece let(Term term, Context context) {
    const Term variable = term.binders()[0];
    Context inside{context.depth + 1, context.owner, context.certain};
    const Piece value = visit(term[0], inside);
    if (term[0].has_effect()) inside.certain = frames_.size();
    if (const std::size_t frame = destination(value);
        frame < frames_.size() && !variable.type().holds_function()) {
      hoist(value, frame, variable);
      return visit(term[1], inside);
    }
    return assemble(term, {value, visit(term[1], inside)}, context);
  }

  Piece node(Term term, Context context) {
    Context inside{context.depth + 1, context.owner, context.certain};
    std::vector<Piece> parts;
    for (std::size_t i = 0; i < term.operands().size(); ++i) {
      if (i > 0 && (term[i - 1].has_effect() || (i >= term.strict_count() && !always_runs(term, i))))
        inside.certain = frames_.size();
      if (term.is(Kind::Lambda) || (term.is(Kind::Loop) && i == term.strict_count())) {
        parts.push_back(term.is(Kind::Loop) ? loop_body(term, parts, inside)
                                            : lambda_body(term, inside, std::nullopt));
      } else if (takes_each_index(term) && i + 1 == term.operands().size()) {
        bind(term[i], inside.depth);
        const Piece body = lambda_body(term[i], {inside.depth + 1, inside.owner, inside.certain},
                                       nonempty_guards(program_, parts[0].term));
        parts.push_back(assemble(term[i], {body}, inside));
      } else {
        parts.push_back(visit(term[i], term.is(Kind::Join) && i == 0
                                           ? Context{inside.depth, inside.owner, frames_.size()}
                                           : inside));
      }
    }
    return assemble(term, std::move(parts), context);
  }

  static bool always_runs(Term term, std::size_t region) {
    if (term.is(Kind::Assert)) return term[0].primitive() == Primitive::InBounds;
    return !term.is(Kind::If) && region + 1 == term.operands().size();
  }

  Piece assemble(Term term, std::vector<Piece> parts, Context context) {
    const auto combine = [&] {
      Terms operands;
      Piece whole{
          .work = own_work(term),
          .foreign = term.is(Kind::Call) && term.primitive() == Primitive::None && !term.callee().body,
          .certain = context.certain};
      for (const Piece& part : parts) {
        operands.push_back(part.term);
        whole.level = std::max(whole.level, part.level);
        whole.work = std::min(whole.work + part.work, least_work);
        whole.foreign |= part.foreign;
      }
      whole.term = graph_.with_operands(term, operands);
      if (!term.binders().empty()) whole.level = frames_.empty() ? immovable : level_of(whole.term);
      return whole;
    };
    const Piece whole = combine();
    if (frames_.empty() || term.is(Kind::Lambda)) return whole;
    const std::size_t limit = can_be_named(whole.term) ? destination(whole) : frames_.size();
    bool changed = false;
    for (Piece& part : std::span(parts).first(parts.size() - (term.is(Kind::Loop) ? 1 : 0))) {
      const Term before = part.term;
      if (!is_made_for(term, part.term)) settle(part, limit);
      changed |= part.term != before;
    }
    return changed ? combine() : whole;
  }

  // `guards` is nothing if it is not known when the lambda is called.
  Piece lambda_body(Term lambda, Context context, const std::optional<Guards>& guards) {
    frames_.push_back({context.owner, guards.value_or(Guards())});
    if (!guards) context.certain = frames_.size();
    return leave(visit(lambda.body(), context));
  }

  Piece loop_body(Term loop, const std::vector<Piece>& initial, Context context) {
    frames_.push_back({context.owner});
    const Term body = loop.body();
    const bool goes_on = body.is(Kind::If) && body[1].uses(loop.label()).any;
    if (!body.is(Kind::If) || goes_on == body[2].uses(loop.label()).any) return leave(visit(body, context));

    const Context inside{context.depth + 1, context.owner, context.certain};
    Piece test = visit(body[0], inside);
    settle(test, frames_.size());
    Terms values;
    for (const Piece& piece : initial) values.push_back(piece.term);
    const auto guards = entry_guards(program_, loop.variables(), values, {test.term, goes_on});
    frames_.back().guards = guards.value_or(Guards());
    const Piece iteration = leave(
        visit(body[goes_on ? 1 : 2], {inside.depth, inside.owner, guards ? inside.certain : frames_.size()}));
    // The other side runs once, so it is not in the frame.
    Piece exit = visit(body[goes_on ? 2 : 1], {inside.depth, inside.owner, frames_.size()});
    settle(exit, frames_.size());
    return {.term = graph_.with_operands(
                body, {test.term, (goes_on ? iteration : exit).term, (goes_on ? exit : iteration).term}),
            .foreign = test.foreign || iteration.foreign || exit.foreign};
  }

  Piece leave(Piece body) {
    settle(body, frames_.size());
    frames_.pop_back();
    return body;
  }

  Program& program_;
  Graph& graph_;
  IdMap<VariableId, Level> levels_;
  std::vector<Frame> frames_;
  Map<Level, std::vector<Binding>> bindings_;  // by the depth of their owner
};

}  // namespace

Term hoist_invariants(Program& program, Term lambda) { return Hoister(program).definition(lambda); }

}  // namespace rewrite::scheduling
