#pragma once

#include "pipeline/pipeline_file.hpp"

namespace rewrite {

// Reads the names in `legal` and `[cost]` against a checked program. One that nothing declares is only a
// warning, since a pipeline may serve several programs.
class OperationNames {
 public:
  OperationNames(Program& program, std::vector<Problem>& warnings) : program_(program), warnings_(warnings) {}

  LegalSet legal(const std::vector<WrittenName>& names);
  CostTable costs(const std::vector<WrittenCost>& costs);

 private:
  FunctionName parse(const WrittenName& written);
  // Throws an Error unless some declaration has the name. `others` are offered as what may have been meant.
  FunctionName declared(const WrittenName& written, Slice<std::string_view> others);
  void warn(const WrittenName& written, const Error& error);

  Program& program_;
  std::vector<Problem>& warnings_;
};

}  // namespace rewrite
