#pragma once

#include "rewrite/limits.hpp"
