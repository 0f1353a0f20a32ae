#include "edit/linker.h"

#include "edit/library_code.h"
#include "support/error.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Basic/SourceManager.h>

namespace clmend {
namespace {

constexpr std::string_view guardOpening = "#ifndef CLMEND_HAS_";
/// A directive that does nothing.
constexpr std::string_view supersededText = "# /* superseded */";

Tokens::const_iterator endOfLibrary(const Tokens& tokens) {
  return std::ranges::find(tokens, false, &Token::isInLibrary);
}

/// The name of the entry whose include guard starts the text; "" for any other text.
std::string guardedName(llvm::StringRef text) {
  return text.consume_front(guardOpening) ? text.take_until(clang::isWhitespace).str() : "";
}

/// What a word of emitted code stands for, under the name of its include guard.
std::optional<std::pair<std::string, Instance>> resolve(const Draft& draft, const std::string& word,
                                                        bool isCalled) {
  if (const auto instance = draft.instances.find(word); instance != draft.instances.end())
    return *instance;
  const bool isPrivate = word.starts_with(privatePrefix);
  const std::string name = word.substr(isPrivate ? privatePrefix.size() : 0);
  const LibraryEntry* entry = findInLibrary(name);
  // A variable may be named like a private function.
  if (!entry || emittedName(name) != word ||
      (isPrivate && entry->definitions[0].isFunction && !isCalled))
    return std::nullopt;
  return std::pair(emittedName(entry->name), Instance{entry, {}});
}

class Linker {
public:
  Linker(Draft& draft, const Preprocessed& source) : draft_(draft), source_(source) {}

  void run() {
    users_ = usersTokens(draft_);
    for (const std::string& name : takeLinkedEntries())
      place(name, {}, {});
    clang::SourceLocation firstEdit;
    for (const auto [index, token] : llvm::enumerate(users_)) {
      if (token.origin >= 0)
        continue;
      firstEdit = firstEdit.isValid() ? firstEdit : token.location;
      if (isPublicName(token.text))
        use(token.text, index + 1 < users_.size() && users_[index + 1].is("("), token.location);
    }
    for (const std::string& name : draft_.required)
      use(name, true, firstEdit);
    supersedeStoredCopies();
    draft_.tokens = std::move(library_);
    llvm::append_range(draft_.tokens, users_);
  }

private:
  /// Rewrites may have changed them, and they may now use further entries.
  std::vector<std::string> takeLinkedEntries() {
    std::vector<std::string> names;
    for (Token& token : draft_.tokens) {
      if (!token.isInLibrary)
        break;
      if (std::string name = guardedName(token.text); !name.empty() || names.empty())
        names.push_back(std::move(name));
      linked_[names.back()].push_back(std::move(token));
    }
    return names;
  }

  void use(const std::string& word, bool isCalled, clang::SourceLocation location) {
    if (const auto found = resolve(draft_, word, isCalled))
      place(found->first, found->second, location);
  }

  void place(const std::string& name, const Instance& instance, clang::SourceLocation location) {
    const auto linked = linked_.find(name);
    if ((linked == linked_.end() && !instance.entry) || !placed_.insert(name).second)
      return;
    const Tokens code =
        linked != linked_.end() ? std::move(linked->second) : guarded(name, instance, location);
    useAllIn(code, code[0].location);
    llvm::append_range(library_, code);
  }

  void useAllIn(const Tokens& code, clang::SourceLocation location) {
    for (const auto [index, token] : llvm::enumerate(code))
      if (token.isWord())
        use(token.text, index + 1 < code.size() && code[index + 1].is("("), location);
      else if (token.isDirective() && token.text.size() > 2 && guardedName(token.text).empty())
        useAllIn(tokenise(token.text), location);
  }

  /// Hosts concatenate rewritten sources.
  Tokens guarded(const std::string& name, const Instance& instance,
                 clang::SourceLocation location) {
    Tokens code(1);
    code[0].text = std::string(guardOpening) + name + "\n#define CLMEND_HAS_" + name;
    llvm::append_range(code, emittedCode(instance));
    code.emplace_back().text = "#endif";
    for (Token& token : code) {
      token.isInLibrary = true;
      token.location = location;
    }
    added_.insert(name);
    return code;
  }

  /// A source that was rewritten before may hold an entry already. The new copy goes in front of
  /// it, so the driver will skip the old one. Its text stays, and so its tokens keep their places.
  void supersedeStoredCopies() {
    const clang::SourceManager& sources = source_.sources();
    for (const MacroLog::Conditional& conditional : source_.macros.conditionals) {
      const char* directive = sources.getCharacterData(conditional.range.getBegin());
      if (!added_.contains(guardedName("#" + std::string(directive, strcspn(directive, "\n")))))
        continue;
      const auto isWithin = [&](const Token& token) {
        return conditional.range.fullyContains(sources.getExpansionLoc(token.location));
      };
      std::erase_if(users_,
                    [&](const Token& token) { return token.origin < 0 && isWithin(token); });
      for (Token& token : llvm::make_filter_range(users_, isWithin))
        token.text = supersededText;
    }
  }

  Draft& draft_;
  const Preprocessed& source_;
  Tokens library_;
  Tokens users_;
  /// The code of the entries that earlier edits brought in.
  std::map<std::string, Tokens> linked_;
  NameSet placed_;
  NameSet added_;
};

void addInstance(Draft& draft, const LibraryEntry& entry, const Placeholders& values) {
  const std::string name = emittedName(entry.name, values);
  Placeholders& known =
      draft.instances.try_emplace(name, Instance{&entry, {}}).first->second.values;
  known.insert(values.begin(), values.end());
  for (const auto& [placeholder, value] : values)
    if (entry.placeholders.contains(placeholder) && known.at(placeholder) != value)
      throw Error("two members of a family in the device library are both called '" + name + "'");
}

/// A swizzle cannot be renamed, so a macro of its name is set aside.
std::string withSwizzlesProtected(const std::string& text) {
  const Tokens tokens = tokenise(text);
  NameSet swizzles;
  for (size_t index = 1; index < tokens.size(); ++index)
    if (tokens[index - 1].is(".") && isSwizzle(tokens[index].text))
      swizzles.insert(tokens[index].text);
  std::string before;
  std::string after;
  for (const std::string& name : swizzles) {
    before += "#pragma push_macro(" + cLiteral(name) + ")\n#undef " + name + "\n";
    after += "#pragma pop_macro(" + cLiteral(name) + ")\n";
  }
  return before + text + after;
}

} // namespace

std::string addInstances(Draft& draft, std::string_view family, const Placeholders& values) {
  const LibraryEntry* wanted = findInLibrary(family);
  if (!wanted)
    throw Error("the device library has no '" + std::string(family) + "'");
  for (const LibraryEntry* entry : wanted->file->families)
    if (llvm::all_of(placeholdersIn(entry->name),
                     [&](const std::string& placeholder) { return values.contains(placeholder); }))
      addInstance(draft, *entry, values);
  return emittedName(family, values);
}

Tokens takeInstances(Draft& draft, const std::string& name) {
  const auto instance = draft.instances.find(name);
  if (instance == draft.instances.end() || !instance->second.entry)
    return {};
  Tokens code = emittedCode(std::exchange(instance->second, {}));
  Tokens definitions;
  for (Token& token : code) {
    llvm::append_range(definitions, takeInstances(draft, token.text));
    token.hasSpaceBefore |= token.indentation > 0;
  }
  code.back().hasSpaceAfter = true;
  llvm::append_range(definitions, code);
  return definitions;
}

void linkLibrary(Draft& draft, const Preprocessed& source) { Linker(draft, source).run(); }

bool isSuperseded(const Token& token) { return token.is(supersededText); }

std::string libraryText(const Draft& draft) {
  std::string text;
  const auto end = static_cast<size_t>(endOfLibrary(draft.tokens) - draft.tokens.begin());
  for (size_t first = 0, next = 0; first < end; first = next) {
    const Token& start = draft.tokens[next++];
    while (next < end && !start.isDirective() && !draft.tokens[next].isDirective() &&
           draft.tokens[next].indentation < 0)
      ++next;
    text.append(std::max<int>(start.indentation, 0), ' ');
    text += spell(draft.tokens, {first, next}) + "\n";
  }
  return withSwizzlesProtected(text);
}

Tokens usersTokens(const Draft& draft) { return {endOfLibrary(draft.tokens), draft.tokens.end()}; }

} // namespace clmend
