#pragma once

/// All that a test of the whole engine needs.
#include "tests/support/catch.h"
#include "tests/support/drawing.h"
#include "tests/support/server.h"
