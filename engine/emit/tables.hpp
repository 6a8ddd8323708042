#pragma once

#include <map>

#include "emit/runtime.hpp"
#include "prepare/module.hpp"

namespace rewrite::backend {

// The constant vectors of one C++ file. Their elements are static data, and the code holds views of them.
class Tables {
 public:
  Tables(Graph& graph, Runtime& runtime) : graph_(graph), runtime_(runtime) {}

  // The C++ expression for a Table.
  std::string view(Term table) { return place(table).view; }
  // Of the arrays that the views so far refer to.
  std::string definitions() const;

 private:
  struct Placed {
    std::string view;
    int depth = 0;  // of the tables in it
  };
  struct Array {
    std::string elements;
    std::size_t size = 0;
    std::size_t line_start = 0;
    std::string name;
  };

  const Placed& place(Term table);
  std::string initialiser(Term term, int& depth);

  Graph& graph_;
  Runtime& runtime_;
  std::map<const Function*, Placed> placed_;
  std::map<std::pair<int, std::string>, Array> arrays_;  // by depth and element type
};

}  // namespace rewrite::backend
