#pragma once

#include "rewrite/engine.hpp"

namespace rewrite::inline v1 {

// Terms that are known to be equal, and an engine's own rules to find more. Its terms share their free
// variables by name. It serves one thread at a time, and keeps its engine alive.
class EGraph {
 public:
  // A term that has been added, which stands for its class.
  class Id {
    friend class EGraph;
    std::uint64_t graph_ = 0;
    std::size_t term_ = 0;
  };

  enum class Stop : std::uint8_t { Saturated, Iterations, Nodes };

  struct Report {
    Stop stop = Stop::Saturated;
    std::int64_t iterations = 0;
    std::int64_t nodes = 0;
    std::int64_t classes = 0;
  };

  // Each is the job's unless it is given.
  struct Bounds {
    std::optional<std::int64_t> iterations = std::nullopt;
    std::optional<std::int64_t> nodes = std::nullopt;
  };

  explicit EGraph(const Engine& engine);
  EGraph(EGraph&& other) noexcept;
  EGraph& operator=(EGraph&& other) noexcept;
  ~EGraph();

  Outcome<Id> add(const Expr& expr);
  // Takes it on trust that two pure terms of one type are equal, and trap alike. Gives the first.
  Outcome<Id> merge(Id one, Id other);
  // Applies the rules, going on from where the last run stopped.
  Outcome<Report> run(const Bounds& bounds);
  Outcome<Report> run() { return run({}); }

  Outcome<bool> equal(Id one, Id other);
  // A term for each node of the class, with the smallest terms as its operands.
  Outcome<std::vector<Expr>> members(Id id);
  // The value of a declared fact, as a constant, if it is known.
  Outcome<std::optional<Expr>> fact(const std::string& name, Id id);
  // The cheapest term that is known to equal it: the term itself, unless that is beaten.
  Outcome<Expr> extract(Id id);

 private:
  class State;

  template <class Work>
  auto attempt(const Work& work);

  std::unique_ptr<State> state_;
};

}  // namespace rewrite::inline v1
