// Vendors' extensions that are only functions. Their macros stay undefined, so a kernel that has
// its own fallback keeps it.
#include "rewrites/listed_builtins.h"
#include "rewrites/registry.h"

namespace clmend {

void supplyVendorBuiltins(Editor& editor) { supplyListedFeatures(editor); }

} // namespace clmend
