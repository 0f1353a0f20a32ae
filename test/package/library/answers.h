#pragma once

#include <clmend/clmend.h>

// Prints the target and the result of the kernel in `bundle`, or else in the file `path`.
void printAnswer(const clmend_bundle* bundle, const char* path);
