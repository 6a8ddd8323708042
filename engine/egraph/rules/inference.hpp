#pragma once

#include "egraph/rules/survey.hpp"

namespace rewrite::egraph {

// Note [Facts of classes]
// An `infer` is matched like a rule, among the new nodes, and its matches are kept as sites. A site runs
// again whenever a fact that it reads improves, so a chain of any length takes one search. The nodes around a
// class that has changed then count as new, which brings the older sites, and the rules that read the fact,
// back.
class Inference : public Survey {
 public:
  explicit Inference(Workshop& workshop) : Survey(workshop) {}

  // Brings the facts of a rebuilt e-graph, whose other tables are up to date, to a fixed point.
  void update();

 private:
  // Without a probe it is a let that must run, which has the facts of the class in the next slot, its body.
  struct Site {
    const Probe* probe;
    ClassId root;
    std::size_t first_cell;
  };
  // How often a fact of a class has improved in this update, counting once for each sweep.
  struct Progress {
    std::size_t count = 0;
    std::size_t sweep = 0;
  };
  using Reader = std::pair<ClassId, std::size_t>;  // a class, and a site that reads a fact of it

  bool is_wanted(const Probe& probe) const override;
  void matched(const Probe& probe, Slots slots) override;

  void find_lets(Stamp since);
  Slots slots_of(const Site& site) const { return {&cells_[site.first_cell], identity_.data()}; }
  template <class Visit>
  void for_each_fact(const Site& site, const Visit& visit);
  std::vector<Reader> readers();
  void settle();
  bool run(const Site& site);
  Specimens::Id specimen_of(const Site& site, Slot slot);
  bool improve(ClassId id, Type type, const Found& found);

  std::vector<Site> sites_;
  std::vector<ClassId> cells_;
  std::vector<std::uint32_t> identity_{0, 1, 2};
  std::vector<ClassId> changed_;
  Map<std::pair<ClassId, Symbol>, Progress> progress_;
  std::size_t sweep_ = 0;
  Stamp unseen_ = 0;
};

}  // namespace rewrite::egraph
