#include "rewrite/egraph.hpp"

#include <atomic>

#include "embed/classes.hpp"
#include "embed/exporter.hpp"
#include "embed/lease.hpp"

namespace rewrite::inline v1 {

class EGraph::State {
 public:
  explicit State(const Engine& engine) : pool_(engine.pool_), lease_(*pool_) {}
  ~State() {
    lease_.worker().stack.run([&] { classes_.reset(); });
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  embed::Lease& lease() { return lease_; }
  embed::Classes& classes() {
    return classes_ ? *classes_ : classes_.emplace(lease_.worker(), lease_.importer());
  }
  Expr exported(Term term) { return embed::Exporter(lease_.importer()).expr(term); }

  Id id_of(std::size_t term) const {
    Id id;
    id.graph_ = number_;
    id.term_ = term;
    return id;
  }
  std::size_t term_of(Id id) const {
    if (id.graph_ != number_) fail({}, "this Id does not come from this e-graph");
    return id.term_;
  }

  std::atomic_flag is_busy;

 private:
  static inline std::atomic<std::uint64_t> graphs_made = 0;

  std::uint64_t number_ = ++graphs_made;
  std::shared_ptr<Engine::Pool> pool_;
  embed::Lease lease_;
  std::optional<embed::Classes> classes_;
};

EGraph::EGraph(const Engine& engine) : state_(std::make_unique<State>(engine)) {}
EGraph::EGraph(EGraph&& other) noexcept = default;
EGraph& EGraph::operator=(EGraph&& other) noexcept = default;
EGraph::~EGraph() = default;

template <class Work>
auto EGraph::attempt(const Work& work) {
  using Answer = Outcome<decltype(work(*state_))>;
  const auto refusal = [](const char* message) {
    return Answer{.diagnostics = {diagnose({{}, message}, Sources())}};
  };
  if (!state_) return refusal("this e-graph has been moved from");
  if (state_->is_busy.test_and_set()) return refusal("this e-graph is in the middle of another call");
  Answer answer =
      embed::unless_out_of_memory([&] { return state_->lease().attempt([&] { return work(*state_); }); });
  state_->is_busy.clear();
  return answer;
}

Outcome<EGraph::Id> EGraph::add(const Expr& expr) {
  return attempt(
      [&](State& state) { return state.id_of(state.classes().add(state.lease().importer().import(expr))); });
}

Outcome<EGraph::Id> EGraph::merge(Id one, Id other) {
  return attempt([&](State& state) {
    state.classes().merge(state.term_of(one), state.term_of(other));
    return one;
  });
}

Outcome<EGraph::Report> EGraph::run(const Bounds& bounds) {
  return attempt([&](State& state) {
    const SaturationReport report = state.classes().run(bounds.iterations, bounds.nodes);
    const Stop stop = report.stop == rewrite::Stop::Saturated    ? Stop::Saturated
                      : report.stop == rewrite::Stop::Iterations ? Stop::Iterations
                                                                 : Stop::Nodes;
    return Report{stop, report.iterations, report.nodes, report.classes};
  });
}

Outcome<bool> EGraph::equal(Id one, Id other) {
  return attempt(
      [&](State& state) { return state.classes().equal(state.term_of(one), state.term_of(other)); });
}

Outcome<std::vector<Expr>> EGraph::members(Id id) {
  return attempt([&](State& state) {
    embed::Exporter exporter(state.lease().importer());
    std::vector<Expr> all;
    for (const Term member : state.classes().members(state.term_of(id))) all.push_back(exporter.expr(member));
    return all;
  });
}

Outcome<std::optional<Expr>> EGraph::fact(const std::string& name, Id id) {
  return attempt([&](State& state) {
    const Term value = state.classes().fact(name, state.term_of(id));
    return value ? std::optional(state.exported(value)) : std::nullopt;
  });
}

Outcome<Expr> EGraph::extract(Id id) {
  return attempt([&](State& state) { return state.exported(state.classes().cheapest(state.term_of(id))); });
}

}  // namespace rewrite::inline v1
