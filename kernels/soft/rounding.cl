// The rounding modes of conversions. Callers pass constants, so the other modes fold away.
#include "../library.h"
#pragma once

enum { CLMEND_RTE, CLMEND_RTZ, CLMEND_RTP, CLMEND_RTN };
