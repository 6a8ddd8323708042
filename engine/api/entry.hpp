#pragma once

#include "api/session.hpp"
#include "data/array.hpp"

namespace rewrite {

// The call that a run makes. An argument from a data file never becomes a term: a parameter stands for it.
struct EntryCall {
  Term lambda;
  std::vector<data::Array> data;  // for its parameters

  Type result_type() const { return lambda.body().type(); }
};

// Reads the arguments and resolves the name.
EntryCall written_call_of(Session& session, const Entry& entry);
// The same, with its derivatives worked out.
EntryCall call_of(Session& session, const Entry& entry);

}  // namespace rewrite
