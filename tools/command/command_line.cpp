#include <CLI/CLI.hpp>
#include <charconv>

#include "command.hpp"

namespace rewrite::command {
namespace {

// CLI11 takes `--` as the end of a subcommand, and `[...]` as a list of values. So a mark, which no real word
// can hold, goes before each word that follows `--` and after a closing bracket.
constexpr char mark = '\0';

std::string without_marks(std::string word) {
  std::erase(word, mark);
  return word;
}

// Last first, as CLI11 takes them.
std::vector<std::string> marked_words(int argc, char** argv) {
  std::vector<std::string> words;
  std::string prefix;
  for (int i = 1; i < argc; ++i) {
    if (i > 1 && prefix.empty() && argv[i] == std::string_view("--")) {
      prefix = mark;
    } else {
      words.push_back(prefix + argv[i]);
      if (words.back().ends_with(']')) words.back() += mark;
    }
  }
  return {words.rbegin(), words.rend()};
}

std::function<void(const std::vector<std::string>&)> for_each_value(const Flags::Handler& handle) {
  return [handle](const std::vector<std::string>& values) { std::ranges::for_each(values, handle); };
}

std::string usage_error(const CLI::App* app, const CLI::Error& error) {
  const std::vector<CLI::App*> chosen = app->get_subcommands();
  const std::vector<std::string> unused = app->remaining();
  const std::string message = chosen.empty() && !unused.empty()
                                  ? "unknown command or option `" + without_marks(unused.front()) + "`"
                                  : error.what();
  return "rewrite: error: " + message + "\nTry `rewrite " +
         (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`.\n";
}

}  // namespace

void Flags::flag(const std::string& name, const std::string& help, const std::function<void()>& handle) {
  app_.add_flag_callback(name, handle, help)->group(group_);
}

void Flags::flag(const std::string& name, const std::string& help, bool& value) {
  flag(name, help, [&value] { value = true; });
}

void Flags::text(const std::string& name, const std::string& placeholder, const std::string& help,
                 std::string& value) {
  CLI::Option* option = app_.add_option(name, value, help)->type_name(placeholder)->group(group_);
  if (option->get_positional()) {
    option->required();
  } else {
    option->take_last();
  }
}

void Flags::repeated(const std::string& name, const std::string& placeholder, const std::string& help,
                     const Handler& handle) {
  app_.add_option_function(name, for_each_value(handle))
      ->description(help + " (repeatable)")
      ->allow_extra_args(false)
      ->option_text(placeholder)
      ->group(group_);
}

void Flags::choice(const std::string& name, const std::vector<std::string>& choices, const std::string& help,
                   const Handler& handle) {
  std::string alternatives;
  for (const std::string& each : choices) alternatives += (alternatives.empty() ? "" : "|") + each;
  app_.add_option_function(name, handle, help)
      ->option_text(alternatives)
      ->check(CLI::IsMember(choices))
      ->take_last()
      ->group(group_);
}

void Flags::count(const std::string& name, const std::string& help,
                  const std::function<void(std::int64_t)>& handle) {
  const Handler convert = [name, handle](const std::string& text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < 0) {
      throw CLI::ValidationError(name, "`" + text + "` is not a whole number from 0 to 2^63 - 1");
    }
    handle(value);
  };
  app_.add_option_function(name, convert, help)->type_name("N")->take_last()->group(group_);
}

void Flags::count(const std::string& name, const std::string& help, std::int64_t& value) {
  count(name, help + " [" + std::to_string(value) + "]", [&value](std::int64_t given) { value = given; });
}

void Flags::positionals(const std::string& name, const std::string& help, bool required,
                        const Handler& handle) {
  app_.add_option_function(name, for_each_value(handle), help)->type_name("")->required(required);
}

void Flags::needs(const std::string& name, const std::string& other) { app_.get_option(name)->needs(other); }

int dispatch(const std::vector<std::unique_ptr<Command>>& commands, int argc, char** argv) {
  CLI::App app("An optimiser whose optimisations are rules in text files.", "rewrite");
  app.set_version_flag("--version", "rewrite " + std::string(version()));
  app.require_subcommand(1);
  app.failure_message(usage_error);
  for (const auto& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command->name, command->summary);
    Flags flags(subcommand);
    command->declare(flags);
    for (CLI::Option* option : subcommand.get_options()) option->transform(without_marks);
  }
  try {
    app.parse(marked_words(argc, argv));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_usage;
  }
  const std::string& chosen = app.get_subcommands().front()->get_name();
  return (*std::ranges::find(commands, chosen, &Command::name))->perform();
}

}  // namespace rewrite::command
