#include "pipeline/rule_names.hpp"

#include <filesystem>

namespace rewrite {

bool is_named(const Rule& rule, std::string_view name) {
  if (rule.name == name) return true;
  if (!name.ends_with(".rules") && !name.ends_with(".ks")) return false;
  const std::filesystem::path file = rule.file->name;
  if (name.find('/') == std::string_view::npos) return file.filename() == name;
  std::error_code ignored;
  return std::filesystem::equivalent(file, name, ignored);
}

}  // namespace rewrite
