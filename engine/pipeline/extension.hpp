#pragma once

#include "pipeline/pipeline_file.hpp"

namespace rewrite {

// The phases of `file` in order, among those of the pipeline that it extends, which may be none.
std::vector<WrittenPhase> place_phases(std::vector<WrittenPhase> inherited, const PipelineFile& file);

}  // namespace rewrite
