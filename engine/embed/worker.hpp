#pragma once

#include <map>
#include <optional>

#include "api/session.hpp"
#include "support/stack.hpp"

namespace rewrite::embed {

// A program with its compiled rules, for one caller at a time.
class Worker {
 public:
  explicit Worker(const Job& job);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  Session& session() { return *session_; }
  Program& program() { return session_->program; }

  // Each has no steps but those that its name says, and is made when it is first needed.
  Optimiser& simplifier();
  Optimiser& saturator();
  Optimiser& optimiser(const std::string& until);
  // Those of the saturator.
  const RuleSet& saturation_rules();

  // Grows whenever the program gains something that holds terms, such as an instance of a polymorphic def.
  std::size_t growth();
  // Frees the terms that have been made since.
  void rewind(const Graph::Checkpoint& to);

  LargeStack stack;

 private:
  Optimiser& add_optimiser(Plan plan);

  std::optional<Session> session_;
  std::deque<Optimiser> optimisers_;
  Optimiser* simplifier_ = nullptr;
  Optimiser* saturator_ = nullptr;
  std::map<std::string, Optimiser*> by_last_phase_;
  std::optional<RuleSet> saturation_rules_;
};

// Frees the terms that are made while it lives, unless the program has come to need some of them. That
// happens only once for each function and type, so memory does not grow with the number of calls.
class Scratch {
 public:
  explicit Scratch(Worker& worker)
      : worker_(worker), growth_(worker.growth()), start_(worker.program().graph.checkpoint()) {}
  ~Scratch() {
    if (worker_.growth() == growth_) worker_.rewind(start_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

 private:
  Worker& worker_;
  std::size_t growth_;
  Graph::Checkpoint start_;
};

}  // namespace rewrite::embed
