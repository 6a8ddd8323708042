#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace rewrite::command {

// Declares the options of one command. It keeps CLI11, which is slow to compile, to a single file.
class Flags {
 public:
  using Handler = std::function<void(const std::string&)>;

  explicit Flags(CLI::App& app) : app_(app) {}

  // The heading in --help for the options that follow.
  void group(std::string heading) { group_ = std::move(heading); }

  void flag(const std::string& name, const std::string& help, const std::function<void()>& handle);
  void flag(const std::string& name, const std::string& help, bool& value);
  // A name without dashes is a positional argument, which is required.
  void text(const std::string& name, const std::string& placeholder, const std::string& help,
            std::string& value);
  void repeated(const std::string& name, const std::string& placeholder, const std::string& help,
                const Handler& handle);
  void choice(const std::string& name, const std::vector<std::string>& choices, const std::string& help,
              const Handler& handle);
  // A number that is not negative.
  void count(const std::string& name, const std::string& help,
             const std::function<void(std::int64_t)>& handle);
  void count(const std::string& name, const std::string& help, std::int64_t& value);
  void positionals(const std::string& name, const std::string& help, bool required, const Handler& handle);

  void needs(const std::string& name, const std::string& other);

 private:
  CLI::App& app_;
  std::string group_ = "Options";
};

}  // namespace rewrite::command
