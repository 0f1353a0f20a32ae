// Lets each file of the library compile alone. The tool does not read this header: it gives the
// same words their full meaning. See docs/library.md.
#pragma once
#pragma clang diagnostic ignored "-Wpragma-once-outside-header"

// Before a function that shares its name with others.
#define OVERLOADED __attribute__((__overloadable__))
// Before a function of scalars that also has a form for each width of vector.
#define ELEMENTWISE OVERLOADED
// Before a function that is seldom called, and is better not inlined.
#define RARE
// Before a function that is too long to be copied into each of its callers.
#define LARGE
// On a line of its own, before one statement. The tool writes the turns out, since a driver may
// allow a work-item only so many. The count is a number or a placeholder.
#define REPEAT(index, count) for (uint index = 0; index < count; ++index)
// After a placeholder, for the types that it takes in turn.
#define EACH(types)

// Later builtins that the library calls. The tool supplies them as it does for the user.
#if __OPENCL_C_VERSION__ < 120
#define popcount clmend_popcount
#endif
#if __OPENCL_C_VERSION__ < 200
#define get_enqueued_local_size get_local_size
#endif
