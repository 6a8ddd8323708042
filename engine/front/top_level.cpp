#include "front/top_level.hpp"

#include <algorithm>
#include <array>

namespace rewrite {
namespace {

struct Opening {
  std::string_view word;
  Topic topic;
};

constexpr auto openings = std::to_array<Opening>({{"import", Topic::Other},
                                                  {"forall", Topic::Other},
                                                  {"type", Topic::Type},
                                                  {"alias", Topic::Type},
                                                  {"typeset", Topic::Type},
                                                  {"def", Topic::Function},
                                                  {"edef", Topic::Function},
                                                  {"producer", Topic::Function},
                                                  {"transformer", Topic::Function},
                                                  {"consumer", Topic::Function},
                                                  {"gdef", Topic::Derivation},
                                                  {"fact", Topic::Fact},
                                                  {"infer", Topic::Rule},
                                                  {"cost", Topic::Rule},
                                                  {"rule", Topic::Rule},
                                                  {"equiv", Topic::Rule},
                                                  {"test", Topic::Test},
                                                  {"goal", Topic::Test}});

}  // namespace

std::optional<Topic> topic_of(const Form& form) {
  for (const auto& [word, topic] : openings) {
    if (form.starts_with(word)) return topic;
  }
  return std::nullopt;
}

std::vector<std::string_view> top_level_words() {
  std::vector<std::string_view> words(openings.size());
  std::ranges::transform(openings, words.begin(), &Opening::word);
  return words;
}

void collecting(std::vector<Problem>& problems, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    problems.insert(problems.end(), error.problems.begin(), error.problems.end());
  }
}

void for_each_of(Topic topic, Slice<TopLevel> tops, std::vector<Problem>& problems,
                 const std::function<void(const TopLevel&)>& action) {
  for (const TopLevel& top : tops) {
    if (topic_of(*top.form) == topic) collecting(problems, [&] { action(top); });
  }
}

void report_unknown(Slice<TopLevel> tops, std::vector<Problem>& problems) {
  const std::vector<std::string_view> known = top_level_words();
  for (const TopLevel& top : tops) {
    const Form& form = *top.form;
    if (topic_of(form)) continue;
    const bool has_word = form.is_list() && form.size() > 0 && form[0].is_name();
    problems.push_back({form.position, "expected a declaration such as `def`, `edef` or `rule`" +
                                           (has_word ? suggest(form[0].text.text(), known) : "")});
  }
}

}  // namespace rewrite
