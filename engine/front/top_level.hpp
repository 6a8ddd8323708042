#pragma once

#include <functional>
#include <vector>

#include "ir/function.hpp"
#include "support/error.hpp"

namespace rewrite {

// A top-level form, with the `forall`s around it taken off.
struct TopLevel {
  const Form* written;
  const Form* form;
  std::vector<TypeConstraint> constraints;
  Origin origin;
  const SourceFile* file;
};

enum class Topic : std::uint8_t { Type, Function, Derivation, Fact, Rule, Test, Other };

// Nothing unless the form starts with a word that a file may have at its top level.
std::optional<Topic> topic_of(const Form& form);
std::vector<std::string_view> top_level_words();

// Runs `action`, and keeps what goes wrong so that the other forms are still looked at.
void collecting(std::vector<Problem>& problems, const std::function<void()>& action);
void for_each_of(Topic topic, Slice<TopLevel> tops, std::vector<Problem>& problems,
                 const std::function<void(const TopLevel&)>& action);
// Reports the forms that start with no word that a file may have at its top level.
void report_unknown(Slice<TopLevel> tops, std::vector<Problem>& problems);

}  // namespace rewrite
