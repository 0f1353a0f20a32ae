#include "engine/missing_capabilities.h"

#include "engine/editor.h"

namespace clmend {

void refuseMissingCapabilities(Editor&) {}

} // namespace clmend
