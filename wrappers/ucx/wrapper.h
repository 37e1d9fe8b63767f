/* All that generated wrappers, and the C in the tables, may use. */
#pragma once

#include "ucx/callback.h"
#include "ucx/library.h"
#include "ucx/put.h"
#include "ucx/request.h"
