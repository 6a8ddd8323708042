#pragma once

#include <future>

#include "api/session.hpp"
#include "data/array.hpp"

namespace rewrite {

// An entry whose data files may be read on other threads. A large one takes as long as the rules take to
// load, so a run starts on it first.
struct OpenEntry {
  OpenEntry(const Entry& given, const Job& job);

  const Entry& entry;
  std::vector<std::future<std::string>> data;  // for each argument; not valid for an expression
};

// The call that a run makes. An argument from a data file never becomes a term: a parameter stands for it.
struct EntryCall {
  Term lambda;
  std::vector<data::Array> data;  // for its parameters

  Type result_type() const { return lambda.body().type(); }
};

// Reads the arguments and resolves the name.
EntryCall written_call_of(Session& session, OpenEntry opened);
// The same, with its derivatives worked out.
EntryCall call_of(Session& session, OpenEntry opened);

}  // namespace rewrite
