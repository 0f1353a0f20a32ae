#pragma once

#include "frontend/token.h"
#include "support/embedded.h"
#include "support/text.h"

#include <map>

// The device library in kernels/, read as declarations. See docs/library.md.
namespace clmend {

std::span<const EmbeddedFile> libraryFiles();

/// The text that stands for each placeholder of a family: {"Value", "float4"}.
using Placeholders = std::map<std::string, std::string, std::less<>>;

/// One function, type, constant, paragraph of macros or conditional, as it is written.
struct Definition {
  /// Without comments. A directive is one line.
  std::vector<Tokens> lines;
  bool isFunction = false;
};

struct LibraryFile;

/// All that a file says under one name, such as a function's overloads. It is emitted as a whole.
struct LibraryEntry {
  /// The first name that it declares.
  std::string name;
  const LibraryFile* file = nullptr;
  std::vector<Definition> definitions;
  /// Those in its name and its code.
  NameSet placeholders = {};
};

struct LibraryFile {
  /// They go with every entry of the file.
  std::vector<Tokens> pragmas;
  /// The types that each placeholder with EACH takes in turn.
  std::map<std::string, std::vector<std::string>, std::less<>> choices;
  /// The entries whose names hold placeholders, with those of the files that it includes.
  std::vector<const LibraryEntry*> families;
};

/// A family's entry with values for its placeholders, or a plain entry with none.
struct Instance {
  /// Null once a rewrite has defined it among the user's code.
  const LibraryEntry* entry = nullptr;
  Placeholders values;
};

/// Whether rewrites may write the name: it starts with clmend_ or CLMEND_.
bool isPublicName(std::string_view name);

/// The placeholders among the words of an identifier, which are those like `Value`.
std::vector<std::string> placeholdersIn(std::string_view name);

/// The entry that declares a name; null if there is none. Files are read on demand, so a name that
/// is not public is found only after a public one of a file that can see it.
const LibraryEntry* findInLibrary(std::string_view name);

/// Adds a file that a rewrite has generated. Its names must be new.
void addToLibrary(std::string_view text);

} // namespace clmend
