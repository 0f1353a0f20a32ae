#pragma once

namespace clmend {

class Editor;

/// Refuses the first use of each capability that the target lacks and no rewrite has supplied.
void refuseMissingCapabilities(Editor& editor);

} // namespace clmend
